import type * as z from 'zod'
import { Failure, asFailure } from '../base/failure.ts'
import type { Code } from '../base/failure.ts'
import { redactAndClip } from '../base/text/redact.ts'
import type { Tacit } from '../context/tacit.ts'
import { storeFailure } from '../store/database.ts'
import type { Operation } from './operation.ts'

/** `spend` can call the model. `destroy` deletes what cannot be had back. */
export type Effect = 'read' | 'write' | 'spend' | 'destroy'

interface Entry<Definition> {
  effect: Effect
  /** Each is loaded on first use, so that a command starts with only the code it needs. */
  load(): Promise<Definition>
  /** Not offered over HTTP: it takes the path of a file, starts a program, is too slow for the harness's process, or serves a hook. */
  local?: true
}

function entry<Module, Key extends keyof Module>(
  effect: Effect,
  module: () => Promise<Module>,
  key: Key,
): Entry<Module[Key]> {
  return { effect, load: async () => (await module())[key] }
}

const local = <Definition>(routed: Entry<Definition>): Entry<Definition> => ({ ...routed, local: true })

/* oxlint-disable typescript/explicit-function-return-type -- each is its module's type */
const analysis = () => import('./analysis.ts')
const backup = () => import('./backup.ts')
const conversation = () => import('./conversation.ts')
const conversations = () => import('./conversations.ts')
const directives = () => import('./directives.ts')
const directiveReview = () => import('./directive-review.ts')
const drift = () => import('./drift.ts')
const evidence = () => import('./evidence.ts')
const forget = () => import('./forget.ts')
const harnessEvents = () => import('./harness-events.ts')
const health = () => import('./health.ts')
const history = () => import('./history.ts')
const improve = () => import('./improve.ts')
const inbox = () => import('./inbox.ts')
const install = () => import('./install.ts')
const reports = () => import('./reports.ts')
const settings = () => import('./settings.ts')
const slash = () => import('./slash-command.ts')
const state = () => import('./state.ts')
const transfer = () => import('./transfer.ts')
const usage = () => import('./usage.ts')
/* oxlint-enable typescript/explicit-function-return-type */

/** Everything that a user can ask for. The routes, the command, the dashboard and `/tacit` all go through it. */
export const OPERATIONS = {
  state: entry('read', state, 'state'),
  revision: local(entry('read', () => import('./revision.ts'), 'revision')),
  'config-typed': local(entry('write', settings, 'configTyped')),
  config: entry('write', settings, 'config'),
  settings: entry('read', settings, 'settings'),

  conversation: entry('read', conversation, 'conversation'),
  'conversation-list': local(entry('read', conversations, 'list')),
  'conversation-find': local(entry('read', conversations, 'find')),
  mark: entry('write', conversation, 'mark'),
  forget: entry('destroy', forget, 'forget'),
  'forget-preview': entry('read', forget, 'preview'),
  exclusions: entry('write', settings, 'exclusions'),
  'move-workspace': entry('write', () => import('./move-workspace.ts'), 'move'),

  reports: entry('read', reports, 'reports'),
  report: entry('read', reports, 'report'),
  history: entry('read', reports, 'history'),
  clear: entry('destroy', reports, 'clear'),

  analyze: entry('spend', analysis, 'analyze'),
  'analyze-batch': entry('spend', analysis, 'analyzeBatch'),
  bootstrap: entry('spend', analysis, 'bootstrap'),
  'bootstrap-preview': entry('read', analysis, 'bootstrapPreview'),
  bulk: entry('read', analysis, 'bulk'),
  'bulk-cancel': entry('write', analysis, 'bulkCancel'),
  learn: entry('spend', analysis, 'learn'),

  improve: entry('spend', improve, 'improve'),
  applied: entry('write', improve, 'applied'),
  feedback: entry('write', improve, 'feedback'),

  directives: entry('write', directives, 'directives'),
  'directive-list': entry('read', directives, 'list'),
  'directive-find': entry('read', directives, 'find'),
  'directive-receipt': entry('read', directives, 'receipt'),
  'directive-why': entry('read', directives, 'why'),
  'directive-history': entry('read', history, 'history'),
  undo: entry('write', history, 'undoChange'),
  learned: entry('read', inbox, 'learned'),
  inbox: entry('read', inbox, 'inbox'),
  'inbox-act': entry('write', inbox, 'inboxAct'),
  'directive-review-preview': entry('read', directiveReview, 'preview'),
  'directive-review': entry('spend', directiveReview, 'review'),
  steering: entry('read', directives, 'steering'),
  'directive-export': entry('read', transfer, 'exportAll'),
  'directive-import': entry('write', transfer, 'importText'),
  'directive-read': entry('spend', transfer, 'readDocument'),
  'directive-add-lines': local(entry('write', transfer, 'addLines')),
  'agents-md': local(entry('write', transfer, 'agentsMd')),

  stats: entry('read', evidence, 'stats'),
  weekly: entry('read', evidence, 'weekly'),
  scan: local(entry('write', evidence, 'scan')),

  usage: entry('read', usage, 'usage'),
  'usage-run': entry('read', usage, 'usageRun'),
  'usage-clear': entry('destroy', usage, 'usageClear'),
  estimate: entry('read', usage, 'estimate'),
  pricing: entry('read', usage, 'pricing'),
  'own-price': entry('write', usage, 'ownPrice'),
  'pricing-refresh': entry('read', usage, 'pricingRefresh'),

  harness: local(entry('write', install, 'harness')),
  profiles: local(entry('read', install, 'profiles')),
  install: local(entry('write', install, 'install')),
  uninstall: local(entry('write', install, 'uninstall')),
  sighted: local(entry('write', drift, 'sighted')),
  installation: local(entry('read', health, 'installation')),
  'check-install': local(entry('read', health, 'checkInstall')),
  'ready-to-send': local(entry('read', health, 'readyToSend')),
  doctor: local(entry('read', health, 'doctor')),
  backup: local(entry('write', backup, 'backup')),
  restore: local(entry('destroy', backup, 'restore')),

  // The plugin's hooks.
  'turn-prompted': local(entry('write', harnessEvents, 'turnPrompted')),
  'message-sent': local(entry('write', harnessEvents, 'messageSent')),
  'turn-ended': local(entry('write', harnessEvents, 'turnEnded')),
  'thumbs-changed': local(entry('write', harnessEvents, 'thumbsChanged')),
  'step-steering': local(entry('write', harnessEvents, 'stepSteering')),
  'step-notes': local(entry('spend', harnessEvents, 'stepNotes')),
  'kept-turns': local(entry('read', harnessEvents, 'keptTurns')),
  'slash-command': local(entry('write', slash, 'slashCommand')),
}

export type Name = keyof typeof OPERATIONS

type Definition<N extends Name> = Awaited<ReturnType<(typeof OPERATIONS)[N]['load']>>

export type Input<N extends Name> = z.input<Definition<N>['input']>
export type Output<N extends Name> = Awaited<ReturnType<Definition<N>['run']>>
export type Success<N extends Name> = { ok: true; code: ''; detail: '' } & Output<N>
/** A failure may have more fields: those of a success, emptied, and some that explain it, such as `expected`. */
export type Failed = {
  ok: false
  code: Code
  detail: string
  expected?: string
  setting?: string
  reason?: string
}
export type Answer<N extends Name> = Success<N> | Failed

export function isName(name: string): name is Name {
  return Object.hasOwn(OPERATIONS, name)
}

function failed(tacit: Tacit, name: Name, definition: Operation | undefined, error: unknown): Failed {
  const { code, message, fields } = asFailure(storeFailure(error, tacit.store.root))
  if (code === 'internal') tacit.store.report(error)
  const empty = tacit.store.attempt(() => definition?.empty?.(tacit))
  // Tacit 0.x's `reports` named its failure in `message`.
  return {
    ok: false,
    ...empty,
    ...fields,
    code,
    detail: redactAndClip(message, 300),
    ...(name === 'reports' && { message: code }),
  }
}

/** Validates the input and runs the operation. It never rejects. */
export async function dispatch<N extends Name>(
  tacit: Tacit,
  name: N,
  input: Input<N>,
  signal = tacit.signal,
): Promise<Answer<N>> {
  let definition: Operation | undefined
  try {
    definition = await (OPERATIONS[name] as Entry<Operation>).load()
    const parsed = definition.input.safeParse(input)
    if (!parsed.success) throw new Failure('bad-request', String(parsed.error.issues[0]?.path[0] ?? ''))
    return {
      ok: true,
      ...(await definition.run(tacit, parsed.data, signal)),
      code: '',
      detail: '',
    } as Success<N>
  } catch (error) {
    return failed(tacit, name, definition, error)
  }
}
