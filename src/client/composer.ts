import type { Reference } from '../core/improve/spans.ts'
import type { ConversationProps } from './harness.ts'
import { composerNear } from './ui/focus.ts'

/** The composer's content. A reference shows as `@index.ts`, and the harness sends its full path. */
export interface Draft {
  text: string
  references: Reference[]
}

export const isSameDraft = (a: Draft, b: Draft): boolean =>
  a.text === b.text && JSON.stringify(a.references) === JSON.stringify(b.references)

/** The text before, between and after the references. */
function gapsOf({ text, references }: Draft): string[] {
  const starts = [0, ...references.map(({ offset, length }) => offset + length)]
  return starts.map((start, index) => text.slice(start, references[index]?.offset))
}

/**
 * The texts to set, in order, to turn one draft into another that has the same references.
 * The harness drops each reference between the first and last changed character, so a step changes one gap.
 */
export function stepsBetween(from: Draft, to: Draft): string[] {
  if (from.references.length !== to.references.length) return [to.text]
  const labels = from.references.map(({ offset, length }) => from.text.slice(offset, offset + length))
  const gaps = gapsOf(from)
  const steps: string[] = []
  const set = (index: number, gap: string): void => {
    gaps[index] = gap
    steps.push(gaps.map((each, at) => each + (labels[at] ?? '')).join(''))
  }
  for (const [index, next] of gapsOf(to).entries()) {
    const gap = gaps[index] ?? ''
    if (gap === next) continue
    const [shorter, longer] = gap.length < next.length ? [gap, next] : [next, gap]
    // If the added or removed text starts like the reference after it, the harness would place the edit inside that.
    if (labels[index] && longer.startsWith(shorter + labels[index].charAt(0))) set(index, `${shorter} `)
    set(index, next)
  }
  return steps
}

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
