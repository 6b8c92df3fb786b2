import { Failure } from '../../base/failure.ts'
import { clip } from '../../base/text/clip.ts'
import { tokenCount } from '../../base/totals.ts'
import type { Tacit } from '../../context/tacit.ts'
import { applyingTo } from '../../directives/scopes.ts'
import { forgottenTest, isForgotten, withoutForgotten } from '../../records/forgotten.ts'
import { journalRow } from '../../records/journal/turns.ts'
import { notesOf } from '../../records/notes.ts'
import type { Note } from '../../records/notes.ts'
import { readProfile } from '../../records/profile/profile.ts'
import { isLive } from '../../records/profile/status.ts'
import { FOLLOW_UP_CHARS } from '../../records/reports/file.ts'
import type { Report } from '../../records/reports/file.ts'
import { readReport } from '../../records/reports/reports.ts'
import { isExcluded, requireReadableSettings, settingsOf } from '../../records/settings/settings.ts'
import { directiveSource, turnSource } from '../../records/sources.ts'
import type { Source } from '../../records/sources.ts'
import { briefly, isOwn } from '../../timeline/digest.ts'
import type { Conversation, Digest, Timeline } from '../../timeline/digest.ts'
import type { Enough } from '../../timeline/port.ts'

/** What the user has said against a turn. */
interface Correction {
  /** Their words; empty if there are none. */
  correction: string
  /** The fork in which they said them, if it was not this conversation. */
  saidIn?: Source | undefined
  /** They marked the turn, or gave it a thumbs-down, so the model is not asked to overrule them. */
  confirmed: boolean
}

/**
 * The next prompt counts only if it reads as a correction: after a mark with no reason it may be about
 * anything. `oldNote` is a note that release 1.0.0 kept in its queue or its report.
 */
export function correctionOf(
  tacit: Tacit,
  { conversation, turns }: Timeline,
  turn: Digest,
  oldNote = '',
): Correction {
  const row = journalRow(tacit, conversation.id, turn.turn)
  if (row?.marked === 0) return { correction: '', confirmed: false }
  const confirmed = (row?.marked ?? row?.thumbed) === 1
  const forgotten = forgottenTest(tacit)
  const notes = notesOf(tacit, conversation.id).filter(
    (note) => note.turn === turn.turn && !forgotten(note.source),
  )
  const noteBy = (voice: Note['voice']): Note | undefined => notes.find((note) => note.voice === voice)
  const reason = noteBy('marked')?.text || noteBy('thumbed')?.text || oldNote
  if (reason) return { correction: reason, confirmed }

  const next = turns[turns.indexOf(turn) + 1]
  const reply =
    next && next.corrects.length > 0 && !forgotten(turnSource(conversation, next)) ? next : undefined
  const fork = noteBy('fork')
  if (fork && (fork.source.at ?? 0) >= (reply?.startedAt ?? 0))
    return { correction: fork.text, saidIn: fork.source, confirmed }
  return { correction: turn.interruption || (reply?.prompt ?? ''), confirmed }
}

/** The report with the user's part replaced by `correction`. What the model found stays. */
export function withCorrection(report: Report, { correction, saidIn, confirmed }: Correction): Report {
  const { followUp: _words, markedWrong, ...rest } = report
  return {
    ...rest,
    ...(correction && { followUp: clip(correction, FOLLOW_UP_CHARS) }),
    ...(saidIn && { drewOn: [...(report.drewOn ?? []), saidIn] }),
    ...(confirmed && markedWrong && { markedWrong }),
    ...(!correction && !confirmed && report.trigger === 'correction' && { trigger: 'manual' }),
  }
}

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

/** The latest turn of a request's work that the user corrected: the request itself, or a "go ahead" after it. */
export function correctedTurnOf(tacit: Tacit, timeline: Timeline, request: Digest): Digest | undefined {
  const { id } = timeline.conversation
  return timeline.turns
    .filter((turn) => turn.turn >= request.turn && requestOf(timeline, turn) === request)
    .findLast((turn) => {
      const { correction, confirmed } = correctionOf(tacit, timeline, turn)
      return (
        turn.finished &&
        (confirmed || (correction !== '' && journalRow(tacit, id, turn.turn)?.corrected !== 0))
      )
    })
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
  const asked = requireTurn(timeline, number)
  const request = throughContinuations ? requestOf(timeline, asked) : asked
  if (!request || request.continuation || !isOwn(conversation, request)) throw new Failure('continuation')

  const turn = throughContinuations ? asked : (correctedTurnOf(tacit, timeline, request) ?? asked)
  if ([request, turn].some((each) => isForgotten(tacit, turnSource(conversation, each))))
    throw new Failure('forgotten')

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
