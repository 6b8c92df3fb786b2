import type { Tacit } from '../context/tacit.ts'
import { perform } from './operation.ts'
import type { Failed, InputOf, Operation, OutputOf, Succeeded } from './operation.ts'

interface Entry<Definition> {
  /** Loaded on first use. Loading every operation would add a tenth to the time of `tacit usage`. */
  load(): Promise<Definition>
  /** Not offered over HTTP: it takes the path of a file, starts a program, is too slow for the harness's process, or serves a hook. */
  local?: true
}

function entry<Module, Key extends keyof Module>(
  module: () => Promise<Module>,
  key: Key,
): Entry<Module[Key]> {
  return { load: async () => (await module())[key] }
}

const local = <Definition>(routed: Entry<Definition>): Entry<Definition> => ({ ...routed, local: true })

/* oxlint-disable typescript/explicit-function-return-type -- each is its module's type */
const agentEvents = () => import('./agent-events.ts')
const analysis = () => import('./analysis.ts')
const checks = () => import('./checks.ts')
const conversation = () => import('./conversation.ts')
const conversations = () => import('./conversations.ts')
const directives = () => import('./directives.ts')
const harnessEvents = () => import('./harness-events.ts')
const health = () => import('./health.ts')
const history = () => import('./history.ts')
const improve = () => import('./improve.ts')
const inbox = () => import('./inbox.ts')
const install = () => import('./install.ts')
const past = () => import('./listen-to-logs.ts')
const reports = () => import('./reports.ts')
const review = () => import('./review.ts')
const settings = () => import('./settings.ts')
const slash = () => import('./slash-command.ts')
const state = () => import('./state.ts')
const transfer = () => import('./transfer.ts')
const upkeep = () => import('./upkeep.ts')
const usage = () => import('./usage.ts')
/* oxlint-enable typescript/explicit-function-return-type */

/** Everything that a user can ask for. The routes, the command, the dashboard and `/tacit` all go through it. */
export const OPERATIONS = {
  state: entry(state, 'state'),
  revision: local(entry(health, 'revision')),
  'config-typed': local(entry(settings, 'configTyped')),
  'page-language': entry(slash, 'pageLanguage'),
  config: entry(settings, 'config'),
  settings: entry(settings, 'settings'),

  conversation: entry(conversation, 'conversation'),
  'conversation-list': local(entry(conversations, 'list')),
  'conversation-find': local(entry(conversations, 'find')),
  'in-force': entry(conversation, 'inForce'),
  'turn-why': entry(conversation, 'turnWhy'),
  mark: entry(conversation, 'mark'),
  forget: entry(upkeep, 'forget'),
  'forget-preview': entry(upkeep, 'forgetPreview'),
  exclusions: entry(settings, 'exclusions'),
  'move-workspace': entry(upkeep, 'move'),

  reports: entry(reports, 'reports'),
  report: entry(reports, 'report'),
  history: entry(reports, 'history'),
  clear: entry(reports, 'clear'),

  analyze: entry(analysis, 'analyze'),
  'analyze-batch': entry(analysis, 'analyzeBatch'),
  bootstrap: entry(analysis, 'bootstrap'),
  'bootstrap-preview': entry(analysis, 'bootstrapPreview'),
  bulk: entry(analysis, 'bulk'),
  'bulk-cancel': entry(analysis, 'bulkCancel'),
  learn: entry(analysis, 'learn'),

  improve: entry(improve, 'improve'),
  applied: entry(improve, 'applied'),
  feedback: entry(improve, 'feedback'),

  directives: entry(directives, 'directives'),
  'directive-list': entry(directives, 'list'),
  'directive-find': entry(directives, 'find'),
  'directive-receipt': entry(directives, 'receipt'),
  'directive-why': entry(directives, 'why'),
  'directive-history': entry(history, 'history'),
  undo: entry(history, 'undoChange'),
  learned: entry(inbox, 'learned'),
  inbox: entry(inbox, 'inbox'),
  'inbox-act': entry(inbox, 'inboxAct'),
  'inbox-dismiss': entry(inbox, 'dismissMany'),
  'inbox-keep-all': entry(inbox, 'keepAll'),
  'past-sources': entry(past, 'sources'),
  'past-preview': entry(past, 'preview'),
  'past-listen': entry(past, 'listen'),
  'past-files-preview': local(entry(past, 'previewAnywhere')),
  'past-files-listen': local(entry(past, 'listenAnywhere')),
  'default-route': local(entry(past, 'defaultRoute')),
  'directive-review-preview': entry(review, 'preview'),
  'directive-review': entry(review, 'review'),
  'directive-check': entry(checks, 'show'),
  'check-set': entry(checks, 'set'),
  'check-try': entry(checks, 'tryCommand'),
  'check-backtest': entry(checks, 'backtest'),
  steering: entry(directives, 'steering'),
  'directive-export': entry(transfer, 'exportAll'),
  'directive-import': entry(transfer, 'importText'),
  'directive-read': entry(transfer, 'readDocument'),
  'directive-add-lines': local(entry(transfer, 'addLines')),
  'directive-share': local(entry(transfer, 'share')),
  'agents-md': local(entry(transfer, 'agentsMd')),

  stats: entry(review, 'stats'),
  weekly: entry(review, 'weekly'),
  scan: local(entry(review, 'scan')),

  usage: entry(usage, 'usage'),
  'usage-run': entry(usage, 'usageRun'),
  'usage-clear': entry(usage, 'usageClear'),
  estimate: entry(usage, 'estimate'),
  pricing: entry(usage, 'pricing'),
  'own-price': entry(usage, 'ownPrice'),
  'pricing-refresh': entry(usage, 'pricingRefresh'),

  harness: local(entry(install, 'harness')),
  profiles: local(entry(install, 'profiles')),
  install: local(entry(install, 'install')),
  uninstall: local(entry(install, 'uninstall')),
  sighted: local(entry(install, 'sighted')),
  installation: local(entry(health, 'installation')),
  'check-install': local(entry(health, 'checkInstall')),
  'ready-to-send': local(entry(health, 'readyToSend')),
  doctor: local(entry(health, 'doctor')),
  backup: local(entry(upkeep, 'backup')),
  restore: local(entry(upkeep, 'restore')),

  // The five events of every agent.
  'conversation-start': local(entry(agentEvents, 'start')),
  prompt: local(entry(agentEvents, 'prompt')),
  'before-tool': local(entry(agentEvents, 'before')),
  'after-tool': local(entry(agentEvents, 'after')),
  'turn-stop': local(entry(agentEvents, 'stop')),
  'turn-verdict': local(entry(checks, 'verdict')),

  // The harness's own hooks.
  'turn-prompted': local(entry(harnessEvents, 'turnPrompted')),
  'turn-ended': local(entry(harnessEvents, 'turnEnded')),
  'catch-up': local(entry(harnessEvents, 'missedEvents')),
  'thumbs-changed': local(entry(harnessEvents, 'thumbsChanged')),
  'pre-send': local(entry(harnessEvents, 'preSend')),
  'read-prompts': local(entry(harnessEvents, 'readPrompts')),
  'kept-turns': local(entry(harnessEvents, 'keptTurns')),
  'slash-command': local(entry(slash, 'slashCommand')),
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
