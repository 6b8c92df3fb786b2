import type { ConversationProps } from '../harness.ts'
import { composerNear } from '../ui/focus.ts'
import { stepsBetween } from './draft.ts'
import type { Draft } from './draft.ts'

export interface Composer {
  draft: Draft
  /** False if a write would drop the draft's references. `from` is any element of Tacit's in the conversation. */
  canWrite(from: Element | null): boolean
  write(draft: Draft): void
}

export function useComposer({ useInput, inputActions }: ConversationProps): Composer {
  const text = useInput((input) => input.draft)
  const occurrences = useInput((input) => input.occurrences) ?? []
  const draft = { text, references: occurrences.map(({ offset, length }) => ({ offset, length })) }
  return {
    draft,
    // Later harnesses have a rich editor in place of the text area, and their `setDraft` drops every reference.
    canWrite: (from) => occurrences.length === 0 || composerNear(from) instanceof HTMLTextAreaElement,
    write(next) {
      for (const step of stepsBetween(draft, next)) inputActions.setDraft(step)
    },
  }
}
