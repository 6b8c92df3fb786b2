import type { Tacit } from '../context/tacit.ts'
import { verifyRewrite } from '../improve/feedback.ts'
import { isWatched, recordTurnEnd } from '../learning/triggers.ts'
import type { Conversation, TurnSummary } from '../timeline/digest.ts'

export async function onTurnEnd(
  tacit: Tacit,
  conversation: Conversation,
  turn: TurnSummary,
  previous: TurnSummary | undefined,
): Promise<void> {
  await recordTurnEnd(tacit, conversation, turn, previous)
  if (isWatched(tacit, conversation, turn)) await verifyRewrite(tacit, conversation.id, turn, previous)
}
