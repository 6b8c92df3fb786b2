import * as z from 'zod'
import { Failure } from '../base/failure.ts'
import { editDirective } from '../directives/edit.ts'
import type { Warning } from '../directives/edit.ts'
import { startTest, stopTest } from '../directives/hold-back.ts'
import {
  addDirective,
  findDirective,
  removeDirective,
  requireDirective,
  resolveId,
  switchDirective,
} from '../directives/lifecycle.ts'
import { idsOf } from '../records/inbox.ts'
import { readReport } from '../records/reports/reports.ts'
import { tellingsOf, toldOf } from '../records/tellings.ts'
import { receiptOf } from '../review/receipt.ts'
import { approveDirective } from '../directives/replace.ts'
import { inScopeAt, isSameScope, scopeFor } from '../directives/scopes.ts'
import type { Editing } from '../directives/recorder.ts'
import { changeDirectives, endExpired } from '../directives/settle.ts'
import { setShared, sharedIn } from '../directives/sharing/share.ts'
import { fitSteering, leftOutOf } from '../directives/steering-text.ts'
import { previewSteering } from '../directives/steering.ts'
import { requireConsent } from '../directives/wording.ts'
import type { Cause } from '../records/history.ts'
import { readProfile } from '../records/profile/profile.ts'
import type { Directive } from '../records/profile/schema.ts'
import { exceptionsOf, scopeOf } from '../records/profile/status.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { statOf } from '../store/files.ts'
import { ensureReplayed } from './checks.ts'
import { id, operation, path } from './operation.ts'
import { matchesSearch } from './views/search.ts'

const text = z.string().max(10_000)
/** The change is tried and rolled back, to learn its `warnings` or why it would be refused. */
const dryRun = z.boolean().optional()
/** The user was told that the text looks like it holds a secret, and wants it as it is. */
const asTyped = z.boolean().optional()
/** The conversation in which it was typed, with which it can then be forgotten. */
const from = z.object({ sessionId: z.string(), cwd: z.string() }).optional()
const base = z.object({ text: z.string(), workspace: z.string() }).optional()
/** An empty text, or false, takes the limit off. */
const validity = {
  until: z.iso.date().or(z.literal('')).optional(),
  branch: z.string().trim().max(255).optional(),
  temporary: z.boolean().optional(),
}
const action = <Name extends string, Shape extends z.ZodRawShape>(
  name: Name,
  shape: Shape,
): z.ZodObject<{ action: z.ZodLiteral<Name> } & Shape> => z.object({ action: z.literal(name), ...shape })

const change = z.discriminatedUnion('action', [
  action('add', { text, asTyped, workspace: path.optional(), from, ...validity }),
  action('edit', {
    id,
    text: text.optional(),
    asTyped,
    workspace: path.optional(),
    ...validity,
    keepCheck: z.boolean().optional(),
    base,
    dryRun,
  }),
  action('toggle', { id, enabled: z.boolean() }),
  action('rescope', { id, workspace: path, dryRun }),
  action('remove', { id }),
  action('start-trial', { id }),
  action('start-test', { id, workspace: path.optional(), dryRun }),
  action('stop-test', { id }),
  action('share', { id }),
  action('unshare', { id }),
])

type Action = z.output<typeof change>

interface Applied {
  directive: Directive | null
  duplicate?: boolean
  warnings?: Warning[]
  /** The rule files that it was put in or taken from. */
  files?: string[] | undefined
}

/** Each action in the history's words. A test changes nothing that the history keeps. */
function whyOfAction(input: Action): Cause['why'] {
  if (input.action === 'toggle') return input.enabled ? 'switched-on' : 'switched-off'
  const words = { add: 'added', rescope: 'rescoped', remove: 'removed', 'start-trial': 'approved' } as const
  return input.action in words ? words[input.action as keyof typeof words] : 'edited'
}

function apply(editing: Editing, input: Action): Applied {
  const { tacit, profile } = editing
  if (input.action === 'add') {
    requireConsent(input.text, input.asTyped)
    const added = addDirective(editing, input.text, scopeFor(input.workspace), [], true)
    if (input.from && (added.directive.from || !added.duplicate))
      added.directive.from = [...(added.directive.from ?? []), input.from]
    // What is typed holds as it is typed, also if the scope had that text with other limits.
    const { until = '', branch = '', temporary = false } = input
    editDirective(editing, added.directive, { until, branch, temporary })
    return added
  }
  const directive = findDirective(profile, input.id)
  if (!directive || directive.status === 'removed') {
    if (input.action === 'remove') return { directive: null }
    throw new Failure('bad-request', 'id', { reason: 'unknown-directive' })
  }
  if (input.action === 'edit' || input.action === 'rescope')
    return { directive, warnings: editDirective(editing, directive, input) }
  if (input.action === 'share' || input.action === 'unshare') {
    const files = setShared(tacit, editing.tx, [input.id], { shared: input.action === 'share' })
    return { directive, files: files[input.id] }
  }
  if (input.action === 'toggle') switchDirective(editing, directive, input.enabled)
  if (input.action === 'remove') removeDirective(editing, directive)
  if (input.action === 'start-trial') approveDirective(editing, directive)
  if (input.action === 'start-test') startTest(tacit, profile, directive, input.workspace)
  if (input.action === 'stop-test') stopTest(tacit, directive)
  return { directive }
}

export const directives = operation({
  input: change,
  empty: (tacit) => ({ profile: readProfile(tacit), steering: previewSteering(tacit, '') }),
  async run(tacit, input) {
    const work = (editing: Editing): Required<Applied> & { change: string | null } => {
      const { directive, duplicate = false, warnings = [], files = [] } = apply(editing, input)
      const change = editing.history.record({ by: 'user', why: whyOfAction(input) })
      return { directive, duplicate, warnings, files, change }
    }
    const changed = await changeDirectives(tacit, work, 'dryRun' in input && input.dryRun)
    const folder = 'workspace' in input && changed.directive?.workspace
    return {
      profile: readProfile(tacit),
      steering: previewSteering(tacit, ''),
      ...changed,
      noFolder: Boolean(folder && !statOf(folder)),
    }
  },
})

export const list = operation({
  input: z.object({
    /** Those that hold in this folder, global ones included. */
    workspace: path.optional(),
    /** Only those of this one scope: a workspace, or '' for the global one. */
    scope: path.optional(),
    search: z.string().max(1000).default(''),
  }),
  async run(tacit, { workspace, scope, search }) {
    await endExpired(tacit)
    const settings = settingsOf(tacit)
    const all = readProfile(tacit).directives.filter(({ status }) => status !== 'removed')
    const only = scope === undefined ? undefined : scopeFor(scope)
    const shown = (workspace ? inScopeAt(all, workspace) : all).filter(
      (directive) =>
        (only === undefined || isSameScope(scopeOf(directive), only)) && matchesSearch(directive, search),
    )
    const leftOut = workspace
      ? new Set(idsOf(fitSteering(settings, all, workspace).leftOut))
      : leftOutOf(settings, all)
    return {
      directives: shown,
      leftOut: idsOf(shown).filter((each) => leftOut.has(each)),
      /** By id: the workspaces in which a directive does not steer, because the user made an exception. */
      exceptions: exceptionsOf(all),
      /** By id: the rule files in which the user has shared it. */
      shared: tacit.store.attempt(() => sharedIn(tacit)) ?? {},
    }
  },
})

export const find = operation({
  input: z.object({ prefix: id }),
  run(tacit, { prefix }) {
    const profile = readProfile(tacit)
    // A removed directive is found only by its whole id.
    const ids = idsOf(profile.directives.filter((each) => each.status !== 'removed' || each.id === prefix))
    return { directive: requireDirective(profile, resolveId(ids, prefix)) }
  },
})

export const receipt = operation({
  input: z.object({ id }),
  empty: () => ({ receipt: null }),
  async run(tacit, input) {
    const directive = requireDirective(readProfile(tacit), input.id)
    await ensureReplayed(tacit, directive)
    return { receipt: receiptOf(tacit, directive) }
  },
})

export const why = operation({
  input: z.object({ id }),
  run(tacit, input) {
    const { text, source, evidence } = requireDirective(readProfile(tacit), input.id)
    /** The user's own masked words in each report that the directive rests on. */
    const quotes = evidence.flatMap((ref) => {
      const report = readReport(tacit, ref.sessionId, ref.turn)
      if (!report) return []
      const { time, promptExcerpt: prompt = '', followUp: correction = '', lesson = '' } = report
      return { ...ref, time, prompt, correction, lesson }
    })
    const tellings = tellingsOf(tacit, 'directive', input.id).map(toldOf)
    /** How many of those reports have since been deleted. */
    const missing = evidence.length - quotes.length
    const exceptIn = exceptionsOf(readProfile(tacit).directives)[input.id]
    return { why: { id: input.id, text, source, exceptIn, quotes, tellings, missing } }
  },
})

export const steering = operation({
  input: z.object({ workspace: path.default('') }),
  run: (tacit, { workspace }) => ({
    workspace: scopeFor(workspace),
    steering: previewSteering(tacit, workspace),
  }),
})
