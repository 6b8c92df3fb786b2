import { Failure } from '../base/failure.ts'
import { plain } from '../base/text/plain.ts'
import { redact } from '../base/text/redact.ts'
import type { Tacit } from '../context/tacit.ts'
import { passGate } from '../model/call.ts'
import { withoutForgotten } from '../records/forgotten.ts'
import { correctedTurns, journalRow, recordSkipped, recordVoice } from '../records/journal/turns.ts'
import type { SkipReason } from '../records/journal/turns.ts'
import { deleteNote, notesOf, saveNote } from '../records/notes.ts'
import { dequeueCorrection, enqueue, queuedTurns } from '../records/queue.ts'
import { reportedTurns } from '../records/reports/file.ts'
import { settingsOf, watchesAt } from '../records/settings/settings.ts'
import { turnSource } from '../records/sources.ts'
import type { Transaction } from '../store/store.ts'
import { isOwn } from '../timeline/digest.ts'
import type { Conversation, Digest, Timeline, TurnSummary } from '../timeline/digest.ts'
import { ensureJournalled } from '../usage/record-turns.ts'
import { withdrawCorrection } from './analysis/analyse.ts'
import { requireTimeline } from './analysis/subject.ts'
import { keepMessage } from './listening/hear.ts'

// The user's own verdicts on a turn: a mark, and the harness's thumbs-down. And why a corrected turn has no report.

type Voice = 'marked' | 'thumbed'

const noteOf = (text: string): string => redact(plain(text).trim())

/** Queues the analysis of a corrected turn, or records that analysis is off. */
export function queueCorrection(
  tacit: Tacit,
  tx: Transaction,
  { id, cwd }: Pick<Conversation, 'id' | 'cwd'>,
  turn: number,
): void {
  if (settingsOf(tacit).autoAnalyze) enqueue(tacit, tx, { kind: 'correction', session: id, turn, cwd })
  else recordSkipped(tx, id, turn, 'off')
}

/** `none`: no automatic analysis was skipped. The turn was found by a scan, or its report was deleted. */
export type NoReport = SkipReason | 'none'

/** The corrected turns that have no report and wait for none, each with the reason. */
export function missingReports(
  tacit: Tacit,
  sessionId: string,
  turns: readonly TurnSummary[],
): { turn: number; reason: NoReport }[] {
  const corrected = correctedTurns(tacit, sessionId)
  const covered = new Set([...reportedTurns(tacit.store, sessionId), ...queuedTurns(tacit, sessionId)])
  // A continuation's report is filed under the request before it.
  return turns
    .filter(
      ({ turn, continuation }) =>
        corrected.has(turn) && !covered.has(turn) && (!continuation || corrected.get(turn)),
    )
    .map(({ turn }) => ({ turn, reason: corrected.get(turn) ?? 'none' }))
}

function keptNote(tacit: Tacit, sessionId: string, turn: number, voice: Voice): string {
  return notesOf(tacit, sessionId).find((note) => note.turn === turn && note.voice === voice)?.text ?? ''
}

/** A running turn has no row yet. Its mark waits as a note, which the journal reads when the turn ends. */
function recordVerdict(
  tacit: Tacit,
  tx: Transaction,
  timeline: Timeline,
  turn: Digest,
  { voice, corrected, note }: { voice: Voice; corrected: boolean | null; note: string },
): void {
  const { conversation } = timeline
  if (corrected && note !== keptNote(tacit, conversation.id, turn.turn, voice))
    keepMessage(tacit, tx, conversation, { turn: turn.turn, text: note, kind: 'note', route: turn })
  const key = { session: conversation.id, turn: turn.turn, voice }
  if (corrected) saveNote(tx, { ...key, text: note, source: turnSource(conversation, turn) })
  else deleteNote(tx, key)
  if (!turn.finished) return

  ensureJournalled(tacit, tx, timeline, turn)
  recordVoice(tx, conversation.id, turn.turn, voice, corrected)
  if (!corrected) {
    dequeueCorrection(tx, conversation.id, turn.turn)
    withdrawCorrection(tacit, tx, timeline, turn)
  }
  if (journalRow(tacit, conversation.id, turn.turn)?.corrected === 1)
    queueCorrection(tacit, tx, conversation, turn.turn)
}

/** The user's last word on a turn; null takes it back. Without a number it is the latest turn, even one that is running. */
export async function markTurn(
  tacit: Tacit,
  sessionId: string,
  number: number | undefined,
  corrected: boolean | null,
  note = '',
): Promise<Digest> {
  const timeline = await requireTimeline(tacit, sessionId, number)
  const { conversation, turns } = timeline
  // A turn that was cut off never gets a row, and a running one has no verdict to overrule.
  const markable = turns.filter(({ finished, endedAt }) => finished || (endedAt === 0 && corrected !== false))
  const turn = number === undefined ? markable.at(-1) : markable.find((each) => each.turn === number)
  if (!turn || !isOwn(conversation, turn))
    throw new Failure('not-retained', `turn ${number ?? turn?.turn ?? 1}`)
  await tacit.store.write((tx) => {
    passGate(tacit, { sources: [turnSource(conversation, turn)], automatic: true })
    const reason = noteOf(note) || keptNote(tacit, sessionId, turn.turn, 'marked')
    recordVerdict(tacit, tx, timeline, turn, { voice: 'marked', corrected, note: reason })
  })
  return turn
}

export interface ThumbDown {
  messageId: string
  note: string
}

/** Brings the journal into line with all the thumbs-down that a conversation now has in the harness. */
export async function applyThumbs(
  tacit: Tacit,
  sessionId: string,
  thumbs: readonly ThumbDown[],
): Promise<void> {
  const timeline = await tacit.conversations.read(sessionId, settingsOf(tacit))
  if (!timeline) return
  const { conversation, turns } = timeline
  if (!watchesAt(tacit, conversation.cwd)) return
  await tacit.store.write((tx) => {
    if (!watchesAt(tacit, conversation.cwd)) return
    for (const turn of withoutForgotten(tacit, conversation, turns)) {
      if (!isOwn(conversation, turn)) continue
      const own = thumbs.filter(({ messageId }) => turn.answerIds.includes(messageId))
      const note = noteOf(own.map((thumb) => thumb.note).join('\n'))
      const [was, is] = [journalRow(tacit, sessionId, turn.turn)?.thumbed === 1, own.length > 0]
      if (was === is && note === keptNote(tacit, sessionId, turn.turn, 'thumbed')) continue
      recordVerdict(tacit, tx, timeline, turn, { voice: 'thumbed', corrected: is || null, note })
    }
  })
}
