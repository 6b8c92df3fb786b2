import * as z from 'zod'
import { Failure } from '../base/failure.ts'
import { oneLine } from '../base/text/plain.ts'
import { redactAndClip } from '../base/text/redact.ts'
import type { Backtest } from '../checks/backtest.ts'
import type { Tacit } from '../context/tacit.ts'
import { choose, requireCheck, setConditions } from '../directives/check-changes.ts'
import { summariseCheck } from '../checks/counts.ts'
import { requireDirective } from '../directives/lifecycle.ts'
import { changeDirectives } from '../directives/settle.ts'
import { savedReplay } from '../records/checks.ts'
import { typedConditions } from '../records/profile/check.ts'
import { readProfile } from '../records/profile/profile.ts'
import type { Directive } from '../records/profile/schema.ts'
import { isPaused } from '../records/settings/settings.ts'
import { absolutePath } from '../store/workspaces.ts'
import { MAX_COMMAND_CHARS } from '../timeline/action.ts'
import { withRun } from '../usage/open-run.ts'
import { id, liveConversation as conversation, operation, path, turn } from './operation.ts'

/** How many of the newest logs are replayed for a receipt, unless a backtest has read them all. */
const RECEIPT_LOGS = 200

/** Counts the turns from before a check was set, the first time that its figures are shown. */
export async function ensureReplayed(tacit: Tacit, directive: Directive): Promise<void> {
  const { check } = directive
  if (!check || check.judge || isPaused(tacit) || savedReplay(tacit, directive.id, check.setAt)) return
  const { backtest } = await import('../checks/backtest.ts')
  // The live counts are still worth showing.
  await backtest(tacit, directive, check, RECEIPT_LOGS).catch((error) => tacit.store.report(error))
}

export const show = operation({
  input: z.object({ id }),
  async run(tacit, input) {
    const directive = requireDirective(readProfile(tacit), input.id)
    await ensureReplayed(tacit, directive)
    return { id: directive.id, text: directive.text, check: summariseCheck(tacit, directive) }
  },
})

/** `conditions` replace the whole check, and null removes it. */
export const set = operation({
  input: z.object({
    id,
    conditions: typedConditions.nullish(),
    state: z.enum(['armed', 'watching', 'auto']).optional(),
  }),
  async run(tacit, input) {
    if (input.conditions) (await import('../checks/apply.ts')).compileOnce(input.conditions)
    const { changeId, testStopped } = await changeDirectives(tacit, (editing) => {
      const directive = requireDirective(editing.profile, input.id)
      if (directive.status === 'removed') throw new Failure('unknown-directive', input.id)
      if (input.conditions === null) requireCheck(directive)
      const stopped =
        input.conditions !== undefined && setConditions(editing, directive, input.conditions, 'user')
      // Saving a check also ends a spell of watching that overrides began.
      if (input.conditions !== null) choose(editing, directive, input.state ?? directive.check?.chosen)
      const why = input.conditions === null ? 'check-cleared' : 'check-set'
      return { changeId: editing.history.record({ by: 'user', why }), testStopped: stopped }
    })
    const check = summariseCheck(tacit, requireDirective(readProfile(tacit), input.id))
    return { changeId, testStopped, check }
  },
})

/** Tests a command against the check, or against `conditions` that are not saved yet. The command is never run. */
export const tryCommand = operation({
  input: z.object({
    id,
    command: z.string().max(MAX_COMMAND_CHARS),
    conditions: typedConditions.optional(),
    /** Where a global directive's command is taken to run. */
    folder: path.default('/workspace'),
  }),
  async run(tacit, { command, ...input }) {
    const directive = requireDirective(readProfile(tacit), input.id)
    const { tryActions } = await import('../checks/try.ts')
    const dialect = process.platform === 'win32' ? 'powershell' : 'bash'
    const folder = directive.workspace ?? absolutePath(input.folder)
    const match = tryActions(input.conditions ?? requireCheck(directive), folder, [
      { kind: 'shell', dialect, command, workdir: '' },
    ])
    return { match: match && { kind: match.kind, what: oneLine(redactAndClip(match.what, 160)) } }
  },
})

/** A judged check costs money, so it gives only a `plan` until the user has agreed to send so many `turns`. */
export const backtest = operation({
  input: z.object({ id, turns: z.int().min(1).optional() }),
  async run(
    tacit,
    { turns, ...input },
  ): Promise<{ backtest?: Backtest; plan?: { turns: number; usd: number } }> {
    const directive = requireDirective(readProfile(tacit), input.id)
    const check = requireCheck(directive)
    const replay = await import('../checks/backtest.ts')
    if (!check.judge) return { backtest: await replay.backtest(tacit, directive, check) }
    const { judgePast, planFor } = await import('../learning/judging/backtest.ts')
    if (turns === undefined) {
      const plan = await planFor(tacit, directive)
      return plan.turns > 0 ? { plan } : { backtest: replay.summarise([], []) }
    }
    return withRun(tacit, { type: 'judgement', trigger: 'manual' }, async (run) => ({
      backtest: await judgePast(tacit, run, directive, turns),
    }))
  },
})

/** The second half of `turn-stop`, for a judged check that the user armed. It calls the model, and takes up to 10 s. */
export const verdict = operation({
  input: z.object({ conversation, turn }),
  async run(tacit, input, signal) {
    const { awaitVerdict } = await import('../learning/judging/judge.ts')
    return { reminder: await awaitVerdict(tacit, input, signal) }
  },
})
