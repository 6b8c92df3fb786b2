import type { Tacit } from '../context/tacit.ts'
import { perform } from './operation.ts'
import type { Failed, InputOf, Operation, OutputOf, Succeeded } from './operation.ts'

interface Entry<Definition> {
  /** Loaded on first use. Loading every operation would add a tenth to the time of `tacit usage`. */
  load(): Promise<Definition>
  /** Not offered over HTTP: it takes the path of a file, starts a program, is too slow for the harness's process, or serves a hook. */
  local?: true
}

function routed<Module, Key extends keyof Module>(file: () => Promise<Module>, key: Key): Entry<Module[Key]> {
  return { load: async () => (await file())[key] }
}

const local: typeof routed = (file, key) => ({ ...routed(file, key), local: true })

/** Everything that a user can ask for. The routes, the command, the dashboard and `/tacit` all go through it. */
export const OPERATIONS = {
  state: routed(() => import('./state.ts'), 'state'),
  revision: local(() => import('./health.ts'), 'revision'),
  'config-typed': local(() => import('./settings.ts'), 'configTyped'),
  'page-language': routed(() => import('./slash-command.ts'), 'pageLanguage'),
  config: routed(() => import('./settings.ts'), 'config'),
  settings: routed(() => import('./settings.ts'), 'settings'),

  conversation: routed(() => import('./conversation.ts'), 'conversation'),
  'conversation-list': local(() => import('./conversations.ts'), 'list'),
  'conversation-find': local(() => import('./conversations.ts'), 'find'),
  'in-force': routed(() => import('./conversation.ts'), 'inForce'),
  'turn-why': routed(() => import('./conversation.ts'), 'turnWhy'),
  mark: routed(() => import('./conversation.ts'), 'mark'),
  forget: routed(() => import('./upkeep.ts'), 'forget'),
  'forget-preview': routed(() => import('./upkeep.ts'), 'forgetPreview'),
  exclusions: routed(() => import('./settings.ts'), 'exclusions'),
  'move-workspace': routed(() => import('./upkeep.ts'), 'move'),

  reports: routed(() => import('./reports.ts'), 'reports'),
  report: routed(() => import('./reports.ts'), 'report'),
  history: routed(() => import('./reports.ts'), 'history'),
  clear: routed(() => import('./reports.ts'), 'clear'),

  analyze: routed(() => import('./analysis.ts'), 'analyze'),
  'analyze-batch': routed(() => import('./analysis.ts'), 'analyzeBatch'),
  bootstrap: routed(() => import('./analysis.ts'), 'bootstrap'),
  'bootstrap-preview': routed(() => import('./analysis.ts'), 'bootstrapPreview'),
  bulk: routed(() => import('./analysis.ts'), 'bulk'),
  'bulk-cancel': routed(() => import('./analysis.ts'), 'bulkCancel'),
  learn: routed(() => import('./analysis.ts'), 'learn'),

  improve: routed(() => import('./improve.ts'), 'improve'),
  applied: routed(() => import('./improve.ts'), 'applied'),
  feedback: routed(() => import('./improve.ts'), 'feedback'),

  directives: routed(() => import('./directives.ts'), 'directives'),
  'directive-list': routed(() => import('./directives.ts'), 'list'),
  'directive-find': routed(() => import('./directives.ts'), 'find'),
  'directive-receipt': routed(() => import('./directives.ts'), 'receipt'),
  'directive-why': routed(() => import('./directives.ts'), 'why'),
  'directive-history': routed(() => import('./history.ts'), 'history'),
  undo: routed(() => import('./history.ts'), 'undoChange'),
  learned: routed(() => import('./inbox.ts'), 'learned'),
  inbox: routed(() => import('./inbox.ts'), 'inbox'),
  'inbox-act': routed(() => import('./inbox.ts'), 'inboxAct'),
  'inbox-dismiss': routed(() => import('./inbox.ts'), 'dismissMany'),
  'inbox-keep-all': routed(() => import('./inbox.ts'), 'keepAll'),
  'past-sources': routed(() => import('./listen-to-logs.ts'), 'sources'),
  'past-preview': routed(() => import('./listen-to-logs.ts'), 'preview'),
  'past-listen': routed(() => import('./listen-to-logs.ts'), 'listen'),
  'past-files-preview': local(() => import('./listen-to-logs.ts'), 'previewAnywhere'),
  'past-files-listen': local(() => import('./listen-to-logs.ts'), 'listenAnywhere'),
  'default-route': local(() => import('./listen-to-logs.ts'), 'defaultRoute'),
  'directive-review-preview': routed(() => import('./review.ts'), 'preview'),
  'directive-review': routed(() => import('./review.ts'), 'review'),
  'directive-check': routed(() => import('./checks.ts'), 'show'),
  'check-set': routed(() => import('./checks.ts'), 'set'),
  'check-try': routed(() => import('./checks.ts'), 'tryCommand'),
  'check-backtest': routed(() => import('./checks.ts'), 'backtest'),
  steering: routed(() => import('./directives.ts'), 'steering'),
  'directive-export': routed(() => import('./transfer.ts'), 'exportAll'),
  'directive-import': routed(() => import('./transfer.ts'), 'importText'),
  'directive-read': routed(() => import('./transfer.ts'), 'readDocument'),
  'directive-add-lines': local(() => import('./transfer.ts'), 'addLines'),
  'directive-share': local(() => import('./transfer.ts'), 'share'),
  'agents-md': local(() => import('./transfer.ts'), 'agentsMd'),

  stats: routed(() => import('./review.ts'), 'stats'),
  weekly: routed(() => import('./review.ts'), 'weekly'),
  scan: local(() => import('./review.ts'), 'scan'),

  usage: routed(() => import('./usage.ts'), 'usage'),
  'usage-run': routed(() => import('./usage.ts'), 'usageRun'),
  'usage-clear': routed(() => import('./usage.ts'), 'usageClear'),
  estimate: routed(() => import('./usage.ts'), 'estimate'),
  pricing: routed(() => import('./usage.ts'), 'pricing'),
  'own-price': routed(() => import('./usage.ts'), 'ownPrice'),
  'pricing-refresh': routed(() => import('./usage.ts'), 'pricingRefresh'),

  harness: local(() => import('./install.ts'), 'harness'),
  profiles: local(() => import('./install.ts'), 'profiles'),
  install: local(() => import('./install.ts'), 'install'),
  uninstall: local(() => import('./install.ts'), 'uninstall'),
  sighted: local(() => import('./install.ts'), 'sighted'),
  installation: local(() => import('./health.ts'), 'installation'),
  'check-install': local(() => import('./health.ts'), 'checkInstall'),
  'ready-to-send': local(() => import('./health.ts'), 'readyToSend'),
  doctor: local(() => import('./health.ts'), 'doctor'),
  backup: local(() => import('./upkeep.ts'), 'backup'),
  restore: local(() => import('./upkeep.ts'), 'restore'),

  // The five events of every agent.
  'conversation-start': local(() => import('./agent-events.ts'), 'start'),
  prompt: local(() => import('./agent-events.ts'), 'prompt'),
  'before-tool': local(() => import('./agent-events.ts'), 'before'),
  'after-tool': local(() => import('./agent-events.ts'), 'after'),
  'turn-stop': local(() => import('./agent-events.ts'), 'stop'),
  'turn-verdict': local(() => import('./checks.ts'), 'verdict'),

  // The harness's own hooks.
  'turn-prompted': local(() => import('./harness-events.ts'), 'turnPrompted'),
  'turn-ended': local(() => import('./harness-events.ts'), 'turnEnded'),
  'catch-up': local(() => import('./harness-events.ts'), 'missedEvents'),
  'thumbs-changed': local(() => import('./harness-events.ts'), 'thumbsChanged'),
  'pre-send': local(() => import('./harness-events.ts'), 'preSend'),
  'read-prompts': local(() => import('./harness-events.ts'), 'readPrompts'),
  'kept-turns': local(() => import('./harness-events.ts'), 'keptTurns'),
  'slash-command': local(() => import('./slash-command.ts'), 'slashCommand'),
}

export type Name = keyof typeof OPERATIONS

type Definition<N extends Name> = Awaited<ReturnType<(typeof OPERATIONS)[N]['load']>>

export type Input<N extends Name> = InputOf<Definition<N>>
export type Output<N extends Name> = OutputOf<Definition<N>>
export type Success<N extends Name> = Succeeded<Output<N>>
export type { Failed }
export type Answer<N extends Name> = Success<N> | Failed

export function isName(name: string): name is Name {
  return Object.hasOwn(OPERATIONS, name)
}

/** Validates the input and runs the operation. It never rejects. */
export async function dispatch<N extends Name>(
  tacit: Tacit,
  name: N,
  input: Input<N>,
  signal = tacit.signal,
): Promise<Answer<N>> {
  const answer = await perform(tacit, (OPERATIONS[name] as Entry<Operation>).load(), input, signal)
  // Tacit 0.x's `reports` named its failure in `message`.
  return (name === 'reports' && !answer.ok ? { ...answer, message: answer.code } : answer) as Answer<N>
}
