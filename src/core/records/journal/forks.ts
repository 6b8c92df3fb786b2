import type { Tacit } from '../../context/tacit.ts'
import { excerptLimits } from '../../timeline/digest.ts'
import type { Conversation, TurnSummary } from '../../timeline/digest.ts'
import type { Enough } from '../../timeline/port.ts'

/** From 0.2.1 the harness no longer records which conversation a fork came from. */
const lacksParent = ({ parentId, inheritedSeq }: Conversation): boolean => inheritedSeq > 0 && !parentId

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

/** The same for a fork whose turns have not been read. Empty if its parent cannot be found. */
export async function parentOf(tacit: Tacit, fork: Conversation): Promise<string> {
  // The last copy may be a turn that the fork cut short, which has no original.
  const enough: Enough = (turns) => turns.filter(({ seq }) => seq < fork.inheritedSeq).length > 1
  const timeline = await tacit.conversations.read(fork.id, excerptLimits(1), enough)
  return tacit.store.attempt(() => withParent(tacit, fork, timeline?.turns ?? []))?.parentId ?? ''
}
