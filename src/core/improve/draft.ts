import { Failure } from '../base/failure.ts'
import { plain } from '../base/text/plain.ts'
import { maskReversibly } from '../base/text/redact.ts'
import { lossInSpans, lossInWords } from './faithful.ts'
import type { RewriteAnswer } from './prompts.ts'
import { hideSpans, restoreSpans } from './spans.ts'
import type { Reference } from './spans.ts'

/** Fenced code and URLs do not count, since the model does not have to write them out again. */
const MAX_PROSE_CHARS = 10_000

export interface Rewritten {
  improved: string
  /** The draft needed nothing, and `improved` is the draft. */
  unchanged: boolean
  /** Where the draft's references stand in `improved`, in their order. */
  references: Reference[]
}

/** A draft as the model sees it, and the way back from an answer. */
export interface PreparedDraft {
  text: string
  /** About the most tokens that writing `text` out again takes. */
  tokens: number
  check: (answer: RewriteAnswer) => string | undefined
  restore(answer: RewriteAnswer): Rewritten
}

/** Throws for a draft that is too long to come back, so that no call is paid for it. */
export function prepareDraft(draft: string, references: Reference[]): PreparedDraft {
  const hidden = hideSpans(draft, references)
  if (hidden.text.length > MAX_PROSE_CHARS)
    throw new Failure('too-large', String(MAX_PROSE_CHARS), { reason: 'long-draft' })
  const masked = maskReversibly(hidden.text)
  const text = plain(masked.text)
  return {
    text,
    tokens: Math.ceil(Buffer.byteLength(text) / 3),
    check: ({ improved, asksQuestion }) =>
      lossInWords(text, plain(improved), asksQuestion ?? false) ??
      lossInSpans(hidden, masked.restore(plain(improved))),
    restore({ improved }) {
      const rewrite = plain(improved)
      if (rewrite === text.trim()) return { improved: draft, unchanged: true, references }
      const restored = restoreSpans(masked.restore(rewrite), hidden.spans)
      return { improved: restored.text, unchanged: false, references: restored.references }
    },
  }
}
