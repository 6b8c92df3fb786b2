import { Failure } from '../base/failure.ts'
import { oneLine } from '../base/text/plain.ts'
import { redact } from '../base/text/redact.ts'

/** A longer text is refused, never cut. */
export const MAX_TAUGHT_CHARS = 1000
export const MAX_DISTILLED_CHARS = 220

/** One masked, plain line; empty if it has no word. Masked twice, since joining lines can both hide and reveal a secret. */
export function wordingOf(text: string): string {
  const line = redact(oneLine(redact(text)))
  return /[\p{L}\p{N}]/u.test(line) ? line : ''
}

export const isMasked = (typed: string): boolean => wordingOf(typed) !== oneLine(typed)

/** A rule that the user types is never changed. If it seems to hold a secret they are asked, and answer with `asTyped`. */
export function requireConsent(
  typed: string | undefined,
  asTyped: boolean | undefined,
  stored?: string,
): void {
  if (typed === undefined || asTyped || oneLine(typed) === stored || !isMasked(typed)) return
  if (wordingOf(typed)) throw new Failure('looks-secret', wordingOf(typed))
}

const keyOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+|[.!。]+$/g, '')

/** The same but for case, spacing and a final stop. Whether two other texts mean the same is for the model to say. */
export function isSameText(a: string, b: string): boolean {
  return keyOf(a) === keyOf(b)
}
