import * as z from 'zod'
import { Failure } from '../base/failure.ts'
import { frozenSteering } from '../directives/steering.ts'
import { markTurn } from '../learning/marks.ts'
import { journalOf, journalRow } from '../records/journal/turns.ts'
import { queuedJobs } from '../records/queue.ts'
import { isExcluded, settingsOf } from '../records/settings/settings.ts'
import { forget as forgetTarget } from '../review/forget.ts'
import { excerptLimits, isOwn } from '../timeline/digest.ts'
import { summarise } from '../timeline/fold.ts'
import { operation, path, sessionId, turn } from './operation.ts'

export const conversation = operation({
  input: z.object({ sessionId }),
  async run(tacit, { sessionId: id }) {
    const settings = settingsOf(tacit)
    const timeline = await tacit.conversations.read(id, excerptLimits(1))
    if (!timeline) throw new Failure('no-session', id)
    const { cwd, inheritedSeq, subagent } = timeline.conversation
    const excluded = isExcluded(settings, cwd)
    const frozen = frozenSteering(tacit, id)
    const brief = ({
      id: directiveId,
      text,
    }: {
      id: string
      text: string
    }): { id: string; text: string } => ({ id: directiveId, text })
    return {
      cwd,
      inheritedSeq,
      subagent,
      excluded,
      turns: timeline.turns
        .filter((each) => isOwn(timeline.conversation, each))
        .slice(-settings.maxKeptTurns)
        .map(summarise),
      journal: journalOf(tacit, id),
      /** The turns that wait for an automatic analysis. */
      queued: queuedJobs(tacit)
        .filter(({ session }) => session === id)
        .map((job) => job.turn),
      /** Null until the conversation's first request. What a test withholds is only counted, to keep the user blind to it. */
      steering: frozen
        ? {
            text: frozen.text,
            held: frozen.held.map(brief),
            remembered: frozen.remembered.map(brief),
            withheld: frozen.withheld.length,
          }
        : null,
    }
  },
})

export const mark = operation({
  input: z.object({
    sessionId,
    turn: turn.optional(),
    corrected: z.boolean().nullable(),
    note: z.string().max(10_000).optional(),
  }),
  async run(tacit, input) {
    const marked = await markTurn(tacit, input.sessionId, input.turn, input.corrected, input.note)
    const queued = queuedJobs(tacit).some((job) => job.session === input.sessionId && job.turn === marked)
    return { turn: marked, row: journalRow(tacit, input.sessionId, marked) ?? null, queued }
  },
})

export const forget = operation({
  input: z.xor([z.object({ sessionId }), z.object({ workspace: path.refine((text) => text.trim() !== '') })]),
  run: async (tacit, target) => ({ removed: await forgetTarget(tacit, target) }),
})
