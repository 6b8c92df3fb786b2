import type { Settings } from '../base/settings.ts'
import type { Tacit } from '../context/tacit.ts'
import { journalRow, recordAnswer } from '../records/journal/turns.ts'
import { setRoute } from '../records/messages.ts'
import { enqueue } from '../records/queue.ts'
import type { AnalysisKind } from '../records/queue.ts'
import { isExcluded, isPaused, settingsOf } from '../records/settings/settings.ts'
import { isMessy, isOwn } from '../timeline/digest.ts'
import type { Conversation, TurnSummary } from '../timeline/digest.ts'
import { recordTurns } from '../usage/record-turns.ts'

const MIN_GOOD_PROMPT = 8

export function isWatched(tacit: Tacit, conversation: Conversation, turn: TurnSummary): boolean {
  return isOwn(conversation, turn) && !isPaused(tacit) && !isExcluded(settingsOf(tacit), conversation.cwd)
}

function triggerAtEnd(
  settings: Settings,
  turn: TurnSummary,
  previous: TurnSummary | undefined,
): AnalysisKind | undefined {
  if (turn.interrupted.length > 0) return 'correction'
  if (turn.continuation) return undefined
  if (isMessy(turn) || turn.steps >= settings.autoMinSteps) return 'auto'
  const recovered = previous && isMessy(previous) && turn.endReason === 'completed'
  return recovered && settings.learnFromGood && turn.prompt.trim().length >= MIN_GOOD_PROMPT
    ? 'good'
    : undefined
}

/** The user has sent the message that opens `turn`, which answers the turn before and may correct it. */
export async function onPrompt(
  tacit: Tacit,
  conversation: Conversation,
  turn: TurnSummary,
  previous: TurnSummary | undefined,
): Promise<void> {
  if (!previous || !isWatched(tacit, conversation, turn)) return
  const corrects = turn.corrects.length > 0
  await tacit.store.write((tx) => {
    const job = { kind: 'correction', turn: previous.turn, cwd: conversation.cwd } as const
    const wanted = corrects && settingsOf(tacit).autoAnalyze
    if (isOwn(conversation, previous)) {
      // A turn with no row was forgotten, or ended while Tacit was not watching.
      const journalled = recordAnswer(tx, conversation.id, previous, turn)
      if (wanted && journalled) enqueue(tacit, tx, { ...job, session: conversation.id })
    } else if (wanted && journalRow(tacit, conversation.parentId, previous.turn)) {
      // A fork's copy is its parent's turn, and stays one piece of evidence however often it is forked.
      enqueue(tacit, tx, { ...job, session: conversation.parentId, note: turn.prompt })
    }
  })
}

export async function recordTurnEnd(
  tacit: Tacit,
  conversation: Conversation,
  turn: TurnSummary,
  previous: TurnSummary | undefined,
): Promise<void> {
  if (!isWatched(tacit, conversation, turn)) return
  await tacit.store.write((tx) => {
    const settings = settingsOf(tacit)
    const kind = settings.autoAnalyze ? triggerAtEnd(settings, turn, previous) : undefined
    recordTurns(tacit, tx, conversation, [turn])
    setRoute(tx, conversation.id, turn.turn, turn)
    if (kind) enqueue(tacit, tx, { kind, session: conversation.id, turn: turn.turn, cwd: conversation.cwd })
  })
}
