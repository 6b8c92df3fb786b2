import type { Tacit } from '../../context/tacit.ts'
import type { Conversation, TurnSummary } from '../../timeline/digest.ts'

/** From 0.2.1 the harness no longer records which conversation a fork came from. */
export const lacksParent = ({ parentId, inheritedSeq }: Conversation): boolean =>
  inheritedSeq > 0 && !parentId

/**
 * Fills in a fork's parent from the journal. A copy keeps the number of its turn and the millisecond at which it
 * ended, and only the original has a row. Without such a row the conversation is returned as it is.
 */
export function withParent(
  { store }: Tacit,
  conversation: Conversation,
  turns: readonly TurnSummary[],
): Conversation {
  if (!lacksParent(conversation)) return conversation
  for (const { turn, seq, endedAt } of turns.toReversed()) {
    if (seq >= conversation.inheritedSeq) continue
    const original = store.get<{ session: string }>(
      'SELECT session FROM turns WHERE endedAt = ? AND turn = ? AND session != ?',
      endedAt,
      turn,
      conversation.id,
    )
    if (original) return { ...conversation, parentId: original.session }
  }
  return conversation
}
