import type { Settings } from '../base/settings.ts'
import type { Tacit } from '../context/tacit.ts'
import { isForgotten } from '../records/forgotten.ts'
import { journalRow, recordVoice } from '../records/journal/turns.ts'
import { saveNote } from '../records/notes.ts'
import { enqueue } from '../records/queue.ts'
import type { AnalysisKind } from '../records/queue.ts'
import { settingsOf, watchesAt } from '../records/settings/settings.ts'
import { turnSource } from '../records/sources.ts'
import { detectedCorrection, isMessy, isOwn } from '../timeline/digest.ts'
import type { Conversation, TurnEvent, TurnSummary } from '../timeline/digest.ts'
import { recordTurns } from '../usage/record-turns.ts'
import { queueCorrection } from './marks.ts'
import { queueProposals } from './proposals/wanted.ts'

const MIN_GOOD_PROMPT = 8

export function isWatched(tacit: Tacit, conversation: Conversation, turn: TurnSummary): boolean {
  return isOwn(conversation, turn) && watchesAt(tacit, conversation.cwd)
}

function triggerAtEnd(settings: Settings, { turn, previous }: TurnEvent): AnalysisKind | undefined {
  if (turn.continuation) return undefined
  if (isMessy(turn) || turn.steps >= settings.autoMinSteps) return 'auto'
  const recovered = previous && isMessy(previous) && turn.endReason === 'completed'
  return recovered && settings.learnFromGood && turn.prompt.trim().length >= MIN_GOOD_PROMPT
    ? 'good'
    : undefined
}

/** The user has sent the message that opens `turn`, which answers the turn before and may correct it. */
export async function onPrompt(tacit: Tacit, { conversation, turn, previous }: TurnEvent): Promise<void> {
  if (!previous || !isWatched(tacit, conversation, turn)) return
  const corrects = turn.corrects.length > 0
  await tacit.store.write((tx) => {
    const source = turnSource(conversation, turn)
    if (isForgotten(tacit, source)) return
    if (isOwn(conversation, previous)) {
      const detected = detectedCorrection(previous, turn)
      // A turn with no row was forgotten, or ended while Tacit was not watching.
      const journalled = recordVoice(tx, conversation.id, previous.turn, 'detected', detected)
      if (corrects && journalled) queueCorrection(tacit, tx, conversation, previous.turn)
    } else if (corrects && journalRow(tacit, conversation.parentId, previous.turn)) {
      // A fork's copy is its parent's turn, and stays one piece of evidence however often it is forked.
      const { parentId } = conversation
      saveNote(tx, { session: parentId, turn: previous.turn, voice: 'fork', text: turn.prompt, source })
      queueCorrection(tacit, tx, { ...conversation, id: parentId }, previous.turn)
    }
  })
}

export async function recordTurnEnd(tacit: Tacit, event: TurnEvent): Promise<void> {
  const { conversation, turn } = event
  if (!isWatched(tacit, conversation, turn)) return
  await tacit.store.write((tx) => {
    recordTurns(tacit, tx, conversation, [turn])
    const row = journalRow(tacit, conversation.id, turn.turn)
    // It was forgotten while it ran.
    if (!row) return
    const settings = settingsOf(tacit)
    const kind = triggerAtEnd(settings, event)
    if (row.corrected === 1) queueCorrection(tacit, tx, conversation, turn.turn)
    else if (kind && settings.autoAnalyze)
      enqueue(tacit, tx, { kind, session: conversation.id, turn: turn.turn, cwd: conversation.cwd })
    queueProposals(tacit, tx, conversation.cwd, turn)
  })
}
