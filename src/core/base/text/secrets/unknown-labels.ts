// A value that is clearly generated, assigned to a name that says nothing either way.
import type { Finder, Span } from './finder.ts'
import { strengthOf } from './labels.ts'
import { CLOSE, inQuery } from './links.ts'
import { randomness } from './randomness.ts'
import { readValue, spanOf } from './read-value.ts'
import { hasUuid, isHex, looksGenerated } from './values.ts'

const ASSIGNMENT = new RegExp(
  String.raw`(?:(?<![\w.-])([A-Za-z_][\w.-]{1,60})${CLOSE}|([\u4e00-\u9fff]{2}))[ \t]{0,8}[:=：＝][ \t]{0,8}(?=[!-~]{10})`,
  'g',
)

const COMMIT_LENGTH = 40
/** An Ethereum address and SHA-256. */
const HASH_LENGTHS = new Set([42, 64])
/** A hash, an escape, a time or version, a query, or a prefixed id such as `cus_…`. */
const STRUCTURED = /[\da-f]{12}|\\|(?:%[\dA-F]{2}){2}|\d[:.]\d\d|\w=\w.*&\w+=|^[a-z]{2,8}_[A-Za-z\d]+$/

/** `findRandomWords` finds long plain words. This adds hexadecimal ones, short ones, and those with punctuation. */
function isSecret(value: string, name: string): boolean {
  if (/\s/.test(value) || hasUuid(value) || !looksGenerated(value)) return false
  const isEnvironmentVariable = /^[A-Z\d_]+$/.test(name)
  if (isHex(value))
    return (
      value.length >= 32 &&
      value.length !== COMMIT_LENGTH &&
      (isEnvironmentVariable || !HASH_LENGTHS.has(value.length))
    )
  if (value.length < 10 || value.length > 64 || STRUCTURED.test(value)) return false
  return /[a-z]/.test(value) && /[A-Z]/.test(value) && randomness(value) >= Math.max(7, value.length * 0.4)
}

export const findUnknownLabels: Finder = (text) => {
  const spans: Span[] = []
  ASSIGNMENT.lastIndex = 0
  for (let match = ASSIGNMENT.exec(text); match; match = ASSIGNMENT.exec(text)) {
    const name = match[1] ?? match[2] ?? ''
    const value = inQuery(readValue(text, ASSIGNMENT.lastIndex), text.charAt(match.index - 1))
    // A long run of minified code or data is not judged again at each `=` in it.
    if (!value.quoted && value.text.length > 128) ASSIGNMENT.lastIndex = value.start + 64
    if (!isSecret(value.text, name) || strengthOf(name) !== 'unknown') continue
    const span = spanOf(text, value)
    spans.push(span)
    ASSIGNMENT.lastIndex = span.end
  }
  return spans
}
