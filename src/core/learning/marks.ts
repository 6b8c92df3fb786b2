import { Failure } from '../base/failure.ts'
import { plain } from '../base/text/plain.ts'
import { redactAndClip } from '../base/text/redact.ts'
import type { Tacit } from '../context/tacit.ts'
import { journalRow, recordVoice } from '../records/journal/turns.ts'
import { dequeueCorrection, enqueue } from '../records/queue.ts'
import { FOLLOW_UP_CHARS } from '../records/reports/file.ts'
import { readReport } from '../records/reports/reports.ts'
import { isExcluded, isPaused, settingsOf } from '../records/settings/settings.ts'
import type { Transaction } from '../store/store.ts'
import { isOwn } from '../timeline/digest.ts'
import type { Conversation } from '../timeline/digest.ts'
import { recordTurns } from '../usage/record-turns.ts'
import { requireTimeline, requireTurn } from './analysis/subject.ts'

const noteOf = (text: string): string => redactAndClip(plain(text).trim(), FOLLOW_UP_CHARS)

function queueIfCorrected(
  tacit: Tacit,
  tx: Transaction,
  { id, cwd }: Conversation,
  turn: number,
  note: string,
): void {
  if (journalRow(tacit, id, turn)?.corrected !== 1) dequeueCorrection(tx, id, turn)
  else if (settingsOf(tacit).autoAnalyze)
    enqueue(tacit, tx, { kind: 'correction', session: id, turn, cwd, note })
}

/** The user's last word on a turn; null takes it back. Without a number it is the latest finished turn, which is answered. */
export async function markTurn(
  tacit: Tacit,
  sessionId: string,
  number: number | undefined,
  corrected: boolean | null,
  note = '',
): Promise<number> {
  const timeline = await requireTimeline(tacit, sessionId)
  if (isPaused(tacit)) throw new Failure('paused')
  const { conversation, turns } = timeline
  const turn = requireTurn(timeline, number ?? turns.findLast(({ finished }) => finished)?.turn ?? 1)
  await tacit.store.write((tx) => {
    recordTurns(tacit, tx, conversation, [turn], turns[turns.indexOf(turn) + 1])
    if (!recordVoice(tx, sessionId, turn.turn, 'marked', corrected))
      throw new Failure('not-retained', `turn ${turn.turn}`)
    if (!corrected) dequeueCorrection(tx, sessionId, turn.turn)
    queueIfCorrected(tacit, tx, conversation, turn.turn, corrected ? noteOf(note) : '')
  })
  return turn.turn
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
  const timeline = isPaused(tacit) ? null : await tacit.conversations.read(sessionId, settingsOf(tacit))
  if (!timeline || isExcluded(settingsOf(tacit), timeline.conversation.cwd)) return
  const { conversation, turns } = timeline
  await tacit.store.write((tx) => {
    for (const [index, turn] of turns.entries()) {
      if (!isOwn(conversation, turn)) continue
      const own = thumbs.filter(({ messageId }) => turn.answerIds.includes(messageId))
      const note = noteOf(own.map((thumb) => thumb.note).join('\n'))
      const was = journalRow(tacit, sessionId, turn.turn)?.thumbed === 1
      const newNote = note !== '' && note !== readReport(tacit, sessionId, turn.turn)?.followUp
      if (was === own.length > 0 && !newNote) continue
      recordTurns(tacit, tx, conversation, [turn], turns[index + 1])
      recordVoice(tx, sessionId, turn.turn, 'thumbed', own.length > 0 || null)
      queueIfCorrected(tacit, tx, conversation, turn.turn, note)
    }
  })
}
