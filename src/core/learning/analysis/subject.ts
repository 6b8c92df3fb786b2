import { Failure } from '../../base/failure.ts'
import { clip } from '../../base/text/clip.ts'
import { tokenCount } from '../../base/totals.ts'
import type { Tacit } from '../../context/tacit.ts'
import { applyingTo } from '../../directives/scopes.ts'
import { isForgotten, withoutForgotten } from '../../records/forgotten.ts'
import { journalRow } from '../../records/journal/turns.ts'
import { readProfile } from '../../records/profile/profile.ts'
import { isLive } from '../../records/profile/status.ts'
import { readReport } from '../../records/reports/reports.ts'
import { isExcluded, requireReadableSettings, settingsOf } from '../../records/settings/settings.ts'
import { directiveSource, turnSource } from '../../records/sources.ts'
import type { Source } from '../../records/sources.ts'
import { briefly, isOwn } from '../../timeline/digest.ts'
import type { Conversation, Digest, Timeline } from '../../timeline/digest.ts'
import type { Enough } from '../../timeline/port.ts'
import { correctionOf } from './correction.ts'
import type { Correction } from './correction.ts'

/** A turn to analyse, with its context. */
export interface Subject extends Correction {
  timeline: Timeline
  conversation: Conversation
  /** The turn whose work is judged. */
  turn: Digest
  /** The turn that asked for that work, and gets the report: the same one, unless a continuation was corrected. */
  request: Digest
  previous: Digest | undefined
}

/** Reaches back to the request behind `turn`, and to the turn before that. */
const reaching =
  (turn: number): Enough =>
  (turns) =>
    turns.slice(1).some((each) => each.turn <= turn && !each.continuation)

/** With `turn`, earlier turns that it does not need may be left out. A turn that is not in the journal yet needs them all. */
export async function requireTimeline(tacit: Tacit, sessionId: string, turn?: number): Promise<Timeline> {
  requireReadableSettings(tacit)
  const enough = turn !== undefined && journalRow(tacit, sessionId, turn) ? reaching(turn) : undefined
  const timeline = await tacit.conversations.read(sessionId, settingsOf(tacit), enough)
  if (!timeline) throw new Failure('no-session', sessionId)
  if (isExcluded(settingsOf(tacit), timeline.conversation.cwd)) throw new Failure('excluded-workspace')
  return timeline
}

function requireTurn({ conversation, turns }: Timeline, number: number): Digest {
  const turn = turns.find((each) => each.turn === number)
  if (!turn || turn.endedAt === 0 || !isOwn(conversation, turn))
    throw new Failure('not-retained', `turn ${number}`)
  return turn
}

/** The turn that asked for this turn's work: itself, or the latest before it that is no continuation. */
export function requestOf({ turns }: Timeline, turn: Digest): Digest | undefined {
  return turns.slice(0, turns.indexOf(turn) + 1).findLast((each) => !each.continuation)
}

/** `note` is that of a job queued by release 1.0.0. With `throughContinuations`, "go ahead" stands for the request before it. */
export function subjectOf(
  tacit: Tacit,
  timeline: Timeline,
  number: number,
  note = '',
  throughContinuations = false,
): Subject {
  const { conversation, turns } = timeline
  const turn = requireTurn(timeline, number)
  const request = throughContinuations ? requestOf(timeline, turn) : turn
  if (!request || request.continuation || !isOwn(conversation, request)) throw new Failure('continuation')

  if (isForgotten(tacit, turnSource(conversation, request))) throw new Failure('forgotten')

  const earlier = readReport(tacit, conversation.id, request.turn)
  const oldNote = note || (earlier?.markedWrong && !earlier.drewOn ? earlier.followUp : '')
  const before = turns[turns.indexOf(request) - 1]
  const [previous] = withoutForgotten(tacit, conversation, before ? [before] : [])
  return { timeline, conversation, turn, request, previous, ...correctionOf(tacit, timeline, turn, oldNote) }
}

/** What the model is sent. The pre-send note and the steering stay out: either would tell which directives the turn held. */
export function evidenceOf(
  tacit: Tacit,
  { conversation, turn, request, previous, correction, saidIn, confirmed }: Subject,
): { input: object; sources: Source[] } {
  const { steps, toolCallCount, toolErrors, retries, compactions, endReason } = turn
  const corrected = correction !== '' || confirmed
  const live = corrected ? readProfile(tacit).directives.filter(isLive) : []
  const directives = applyingTo(live, conversation.cwd).toSorted((a, b) => (a.id < b.id ? -1 : 1))
  const input = {
    previous: previous && briefly(previous),
    prompt: clip(request.prompt, 4000),
    counters: {
      steps,
      toolCalls: toolCallCount,
      toolErrors,
      retries,
      compactions,
      tokens: tokenCount(turn.usage),
      endReason,
    },
    toolCalls: turn.toolCalls.slice(0, 25).map(({ name, args }) => ({ name, args: clip(args, 400) })),
    answer: clip(turn.finalText, 3000),
    ...(correction && { followUp: clip(correction, 1000) }),
    ...(confirmed && { markedWrong: true }),
    ...(corrected && { directives: directives.map(({ id, text }) => ({ id, text })) }),
  }
  const turns = previous ? [previous, request] : [request]
  const sources = [...turns.map((each) => turnSource(conversation, each)), ...directives.map(directiveSource)]
  return { input, sources: saidIn ? [...sources, saidIn] : sources }
}
