import * as z from 'zod'
import { Failure } from '../base/failure.ts'
import type { Held } from '../context/process-state.ts'
import { findDirective } from '../directives/lifecycle.ts'
import { lookAt, lookUp, storedSteering, withSteeredParent } from '../directives/steering.ts'
import type { Steered } from '../directives/steering.ts'
import { markTurn, missingReports } from '../learning/marks.ts'
import { matchesIn } from '../records/checks.ts'
import { erasedTest } from '../records/forgotten.ts'
import { journalOf, journalRow } from '../records/journal/turns.ts'
import { notesOf } from '../records/notes.ts'
import { readProfile } from '../records/profile/profile.ts'
import { partFor } from '../records/profile/schema.ts'
import { queuedTurns } from '../records/queue.ts'
import { isExcluded, settingsOf } from '../records/settings/settings.ts'
import { turnSource } from '../records/sources.ts'
import { accountOf, breachesIn } from '../review/broken.ts'
import { excerptLimits, isOwn } from '../timeline/digest.ts'
import { summarise } from '../timeline/fold.ts'
import { operation, sessionId, turn } from './operation.ts'
import type { Tagged } from './views/directive.ts'

/** What is in force in a conversation. */
interface Shown {
  /** The part of its system prompt. */
  text: string
  /** Those in the system prompt. */
  held: (Held & Tagged)[]
  /** The others, which the agent has from a note, a rule file or the user's own message. */
  remembered: (Held & Tagged)[]
  leftOut: Held[]
  /** What a test withholds is only counted, to keep the user blind to it. */
  withheld: number
}

function shown({ steering, rules, leftOut, withheld }: Steered): Shown {
  const brief = ({ id, text }: Held): Held & Tagged => {
    const directive = rules.find((rule) => rule.id === id)?.directive
    // Every one of them holds here, so its scope is left out.
    return {
      id,
      text,
      ...(directive && partFor('tag', directive)),
      workspace: undefined,
      exceptIn: undefined,
    }
  }
  return {
    text: steering.text,
    held: steering.held.map(brief),
    remembered: rules.filter(({ id }) => !steering.held.some((each) => each.id === id)).map(brief),
    leftOut: leftOut.map(brief),
    withheld: withheld.length,
  }
}

export const inForce = operation({
  input: z.object({ sessionId }),
  async run(tacit, input) {
    const steered = await lookUp(tacit, input.sessionId)
    if (!steered) throw new Failure('no-session', input.sessionId)
    return { sessionId: input.sessionId, cwd: steered.steering.cwd, ...shown(steered) }
  },
})

export const turnWhy = operation({
  input: z.object({ sessionId, turn: turn.optional() }),
  run: (tacit, input) => ({ account: accountOf(tacit, input.sessionId, input.turn) }),
})

export const conversation = operation({
  input: z.object({ sessionId }),
  async run(tacit, { sessionId: id }) {
    const settings = settingsOf(tacit)
    const timeline = await tacit.conversations.read(id, excerptLimits(1))
    if (!timeline) throw new Failure('no-session', id)
    const heir = await withSteeredParent(tacit, timeline.conversation)
    const { cwd, inheritedSeq, parentId, subagent } = heir
    const excluded = isExcluded(settings, cwd)
    const own = timeline.turns.filter((each) => isOwn(timeline.conversation, each))
    const isGone = erasedTest(tacit)
    const forgottenThrough =
      own.findLast((each) => isGone(turnSource(timeline.conversation, each)))?.turn ?? 0
    const isKept = (each: { turn: number }): boolean => each.turn > forgottenThrough
    return {
      cwd,
      inheritedSeq,
      subagent,
      excluded,
      turns: own.slice(-settings.maxKeptTurns).map(summarise),
      /** Turns up to this one are forgotten; 0 if none is. */
      forgottenThrough,
      /** The last turn that can be analysed, or null. */
      latestTurn:
        timeline.turns.map(summarise).findLast(({ finished, continuation }) => finished && !continuation)
          ?.turn ?? null,
      journal: journalOf(tacit, id).filter(isKept),
      /** What each armed check told the agent in a turn. `text` is empty if the directive is gone. */
      reminders: matchesIn(tacit, id)
        .filter(({ reminders }) => reminders > 0)
        .map((match) => {
          const text = findDirective(readProfile(tacit), match.id)?.text ?? ''
          return { turn: match.turn, id: match.id, text, count: match.reminders, heeded: match.heeded > 0 }
        }),
      breaches: breachesIn(tacit, id),
      /** The reasons that the user gave with marks and thumbs. A running turn's mark is here before it is in the journal. */
      notes: notesOf(tacit, id)
        .filter((note) => note.voice !== 'fork' && isKept(note))
        .map((note) => ({ turn: note.turn, voice: note.voice, text: note.text })),
      noReport: missingReports(tacit, id, own.filter(isKept)),
      /** The turns that wait for an automatic analysis. */
      queued: queuedTurns(tacit, id),
      /** Null until the first request of the conversation, or of the one that it was forked from. */
      steering: [id, parentId].some((each) => storedSteering(tacit, each))
        ? shown(lookAt(tacit, heir))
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
    const queued = queuedTurns(tacit, input.sessionId).includes(marked.turn)
    const row = journalRow(tacit, input.sessionId, marked.turn) ?? null
    const noReport = missingReports(tacit, input.sessionId, [marked])[0]?.reason ?? null
    return { turn: marked.turn, row, queued, running: !marked.finished, noReport }
  },
})
