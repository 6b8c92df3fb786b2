// Values that follow a name which suggests a secret: in assignments, flags, markup and prose.
import { before, matchAt } from './finder.ts'
import type { Span } from './finder.ts'
import { CHINESE_PASSWORD, CHINESE_TOKEN, CUES, strengthOf } from './labels.ts'
import { CLOSE, inQuery, readValue, spanOf, valueAfter } from './links.ts'
import type { Linked } from './links.ts'
import {
  hasUuid,
  isCode,
  isHex,
  isLocation,
  isPasswordLike,
  isTechnical,
  isTrivial,
  looksGenerated,
  mayBePassword,
  randomness,
} from './values.ts'

/** From a cue to the end of the name that holds it. A mask is matched only to be skipped. */
const CUE = new RegExp(
  String.raw`\[redacted:[a-z-]{1,20}|((?:${CUES})\w{0,40}(?:[.-]\w{1,24}){0,3}|${CHINESE_PASSWORD}|${CHINESE_TOKEN})`,
  'gi',
)
/** Several words, as a passphrase or a wallet's mnemonic has. */
const PHRASE = /(?:[a-z]{3,12} ){3,23}[a-z]{3,12}(?=$|[\r\n\\])/y
/** A caption or a message, as in a form or a translation file. */
const CAPTION = /^[^!-~]+$|^(?=.* )\D*\b(?:password|secret|key|required|must|invalid|enter|too|passe)\b/i
const CONSTANT_NAME = /^[A-Z]+(?:_[A-Z]+)+$/
const VARIABLE_NAME = /^(?!(?:my|super|top)[a-z]+$)\w*(?:token|pass|password|secret|key|pwd|hash)$/i
/** Unlike a bare `token`, these never name a lexer's or a language model's. */
const CREDENTIAL_NAME = new RegExp(
  `(?:access|auth|api|refresh|bearer|secret)[_.-]?token$|credentials?$|${CHINESE_TOKEN}`,
  'i',
)

/** The whole name around a cue, the word before it, and the character that opens it. */
function nameAt(
  text: string,
  cue: string,
  index: number,
): { name: string; previous: string; opener: string } {
  const lead = before(text, index, 48).replace(/\\[nrt]/g, '\n')
  let from = lead.length
  while (/^\w/.test(cue) && /[\w.-]/.test(lead.charAt(from - 1))) from--
  const opener = lead.charAt(from - 1)
  const words = opener === ' ' ? lead.slice(0, from - 1).split(/\W/) : []
  return { name: lead.slice(from) + cue, previous: words.at(-1) ?? '', opener }
}

/** After `password:` a plain word may be the password, a variable, or the start of a sentence. */
function isWordSecret({ text: word, link }: Linked, name: string, after: string): boolean {
  const isEnvironmentVariable = /^[A-Z\d_]+$/.test(name) && link === '='
  if (isEnvironmentVariable || name.startsWith('-')) return true
  if (VARIABLE_NAME.test(word) || CONSTANT_NAME.test(word) || /^[,;)]/.test(after)) return false
  if (link === '=' || link.endsWith('>')) return true
  const endsLine = /^(?:$|[\r\n\\"'，。])/.test(after)
  return endsLine && /pass[wp]|密|口令/i.test(name) && !link.includes('=')
}

function isAssignedPassword(value: Linked, name: string, after: string): boolean {
  const { text, quoted } = value
  if (isTrivial(text) || text.length < 3) return false
  // `pass/word` has the form of a path too.
  if (isLocation(text) && (/^\W|^\w+:/.test(text) || !/pass/i.test(name))) return false
  // A string that starts with `, ` is the gap between two others.
  if (quoted) return !CAPTION.test(text) && !CONSTANT_NAME.test(text) && !/^[,;)] /.test(text)
  if (isTechnical(text) || isCode(text) || /^\d{1,3}$/.test(text)) return false
  if (/^[-{[(/~<|&]/.test(text)) return mayBePassword(text)
  return /^[A-Za-z_]+\??$/.test(text) && randomness(text) < 4 ? isWordSecret(value, name, after) : true
}

function isPassword(value: Linked, name: string, after: string): boolean {
  const { text, quoted, link, relation } = value
  if (relation === 'assigned') return looksGenerated(text) || isAssignedPassword(value, name, after)
  if (text.includes(' ')) return false
  // As in SQL's `PASSWORD 'x'`. Backticks more often hold the name of a field.
  const isLiteral = quoted && after !== '`' && /^ (?:is |to )?$/i.test(link) && /passw/i.test(name)
  return isLiteral ? !isTrivial(text) : mayBePassword(text) || looksGenerated(text)
}

function isToken(value: Linked, name: string, after: string): boolean {
  const { text, relation, link } = value
  if (looksGenerated(text)) return true
  // Code puts spaces around `=`. A query, a flag or an environment variable does not.
  const isCredential = CREDENTIAL_NAME.test(name) || link === '='
  if (isCredential && relation === 'assigned' && text.length >= 8 && isAssignedPassword(value, name, after))
    return true
  const isCount = /^\d{1,9}$/.test(text)
  return !isCount && (relation === 'beside' && !isCredential ? isPasswordLike(text) : mayBePassword(text))
}

function isSecretUnderWeakName({ text, relation, link }: Linked, name: string): boolean {
  const isParameter = name === 'key' && link === '='
  if (!looksGenerated(text))
    return relation !== 'beside' && /passw|secret|pwd/i.test(name) && isPasswordLike(text)
  // Conversations and requests have UUIDs too.
  if (hasUuid(text)) return /(?:\wkey|[_-]key|auth|secret.?id)$/i.test(name) || isParameter
  if (isHex(text) && text.length < 16) return /[_-]key|sid$/i.test(name)
  // In prose, a hash after a word such as "auth" or "code" is most often a commit.
  return relation !== 'beside' || /key$/i.test(name) || (!isHex(text) && randomness(text) >= 8)
}

function secretAfter(text: string, cue: string, index: number): Span | undefined {
  const { name, previous, opener } = nameAt(text, cue, index)
  const strength = strengthOf(name, previous)
  const linked = strength !== 'unknown' && strength !== 'public' && valueAfter(text, name, index + cue.length)
  if (!linked) return undefined
  const value = inQuery(linked, opener)
  const takesPhrase = value.relation === 'assigned' && /phrase|mnemonic/i.test(name)
  const phrase = takesPhrase && matchAt(PHRASE, text, value.start)
  if (phrase) return spanOf(text, { ...value, text: phrase })
  const after = text.charAt(value.start + value.text.length)
  const isSecret =
    strength === 'password'
      ? isPassword(value, name, after)
      : !value.text.includes(' ') &&
        (strength === 'token' ? isToken(value, name, after) : isSecretUnderWeakName(value, name))
  return isSecret ? spanOf(text, value) : undefined
}

export function* findLabelled(text: string): Generator<Span> {
  CUE.lastIndex = 0
  for (let match = CUE.exec(text); match; match = CUE.exec(text)) {
    const span = match[1] && secretAfter(text, match[1], match.index)
    if (!span) continue
    yield span
    CUE.lastIndex = span.end
  }
}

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
function isClearlyGenerated(value: string, name: string): boolean {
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

/** A value that is clearly generated, assigned to a name that says nothing either way. */
export function* findUnknownLabels(text: string): Generator<Span> {
  ASSIGNMENT.lastIndex = 0
  for (let match = ASSIGNMENT.exec(text); match; match = ASSIGNMENT.exec(text)) {
    const name = match[1] ?? match[2] ?? ''
    const value = inQuery(readValue(text, ASSIGNMENT.lastIndex), text.charAt(match.index - 1))
    // A long run of minified code or data is not judged again at each `=` in it.
    if (!value.quoted && value.text.length > 128) ASSIGNMENT.lastIndex = value.start + 64
    if (!isClearlyGenerated(value.text, name) || strengthOf(name) !== 'unknown') continue
    const span = spanOf(text, value)
    yield span
    ASSIGNMENT.lastIndex = span.end
  }
}
