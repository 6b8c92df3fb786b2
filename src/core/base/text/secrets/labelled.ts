// Values that follow a name: in assignments, flags, markup and prose.
import { before, matchAt } from './finder.ts'
import type { Finder, Span } from './finder.ts'
import { CHINESE_PASSWORD, CHINESE_TOKEN, CUES, strengthOf } from './labels.ts'
import type { Strength } from './labels.ts'
import { randomness } from './randomness.ts'
import { readValue, spanOf } from './read-value.ts'
import type { Value } from './read-value.ts'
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
} from './values.ts'

const QUOTE = String.raw`\\{0,7}["'\x60]`
const BREAK = String.raw`(?:\r?\n|\\n)[ \t]{0,24}`
/** What may close a name: a quote, bold type or a bracket. */
const CLOSE = String.raw`(?:${QUOTE}|\*\*)?\]?`

/** From a cue to the end of the name that holds it. */
const CUE = new RegExp(
  String.raw`(?:${CUES})\w{0,40}(?:[.-]\w{1,24}){0,3}|${CHINESE_PASSWORD}|${CHINESE_TOKEN}|[账帐][号户]|登[录陆]`,
  'gi',
)

/** Links that give the name its value. */
const ASSIGNED = new RegExp(
  [
    // name: X, value: Y
    String.raw`(?:${QUOTE})?,?(?:\s|\\n){1,24}(?:${QUOTE})?value(?:${QUOTE})? ?[:=] ?`,
    // A hint or a type may come first, as in `Key [None]:` and `key: string =`.
    String.raw`${CLOSE}(?: ?[[(（][^\n\])）]{1,24}[\])）](?= ?[:：])|: ?&?(?:string|str) (?==))?[ \t]{0,24}(?::=|\?=|=>|[:：＝]|=(?!=))(?:\*\*)?[ \t]{0,24}(?:[|>]-?${BREAK})?`,
    String.raw`(?:${QUOTE})?>(?:<!\[CDATA\[)?(?=[^\s<]{1,256}(?:<\/|\]\]>))`,
    String.raw` ?[是为為] ?[:：]? ?`,
  ].join('|'),
  'iy',
)

/** Links that only put a value next to the name: an argument, a few words of prose, or a space. */
const BESIDE = new RegExp(
  [
    String.raw`(?:${QUOTE}\)?(?:, {0,4}| (?:\|\||\?\?|or) )|\(| ={2,3} )(?=${QUOTE})`,
    String.raw`(?: (?:for|of|on) [^\n:]{1,40}?)?(?: (?:is|was|to)(?: now| still| just)?:?|:| ?(?:->|→))(?: {1,4}|${BREAK})`,
    String.raw` ?[\u4e00-\u9fff]{0,6}[:：]?[ \t]{0,24}(?:${BREAK})?`,
  ].join('|'),
  'iy',
)

/** A value that stands alone on the line below its name. */
const NEXT_LINE = new RegExp(String.raw`${BREAK}(?=[^\s\\]{1,160}(?<!:)(?:${BREAK}|$|"))`, 'y')

interface Label {
  name: string
  strength: Strength
  /** The character before the name. */
  opener: string
}

function labelAt(text: string, cue: string, index: number): Label {
  const lead = before(text, index, 48).replace(/\\[nrt]/g, '\n')
  let from = lead.length
  while (/[\w.-]/.test(lead.charAt(from - 1)) && /^\w/.test(cue)) from--
  const name = lead.slice(from) + cue
  const previous =
    lead[from - 1] === ' '
      ? lead
          .slice(0, from - 1)
          .split(/\W/)
          .at(-1)
      : ''
  return { name, strength: strengthOf(name, previous), opener: lead.charAt(from - 1) }
}

/** After `password:` a plain word may be the password, a variable, or the start of a sentence. */
function isWordSecret(word: string, name: string, link: string, after: string): boolean {
  if (/^[A-Z\d_]+$/.test(name) && link === '=') return true
  if (/(?:token|pass|password|secret|key|pwd|hash)$|^[A-Z]+_[A-Z_]+$/i.test(word) && !name.startsWith('-'))
    return /^(?:my|super|top)[a-z]+$/.test(word)
  if (/^[,;)]/.test(after)) return false
  if (link === '=' || name.startsWith('-') || link.endsWith('>')) return true
  return /pass[wp]|密|口令/i.test(name) && !link.includes('=') && /^(?:$|[\r\n\\"'，。])/.test(after)
}

function isAssignedPassword(
  { text: value, quoted }: Value,
  name: string,
  link: string,
  after: string,
): boolean {
  if (isTrivial(value) || value.length < 3 || (isTechnical(value) && !quoted)) return false
  // A caption or a message, as in a form or a translation file.
  if (quoted && /^[^!-~]+$|^(?=.* )\D*\b(?:password|secret|key|required|must|invalid|enter)\b/i.test(value))
    return false
  if (isLocation(value) && (/^\W|^\w+:/.test(value) || !/pass/i.test(name))) return false
  if (quoted) return !/^[A-Z]+(?:_[A-Z]+)+$|^[,;)] /.test(value)
  if (isCode(value) || /^\d{1,3}$/.test(value) || (/^[-{[(/~<|&]/.test(value) && !mayBePassword(value)))
    return false
  if (/^[A-Za-z_]+\??$/.test(value) && randomness(value) < 4) return isWordSecret(value, name, link, after)
  return true
}

function isGenerated(value: string, { name, strength }: Label): boolean {
  // Conversations and requests have UUIDs too.
  if (strength === 'weak' && hasUuid(value)) return /(?:\wkey|[_-]key|auth|secret.?id)$/i.test(name)
  if (strength === 'weak' && isHex(value) && value.length < 16)
    return /[_-]key|sid$/i.test(name) && looksGenerated(value)
  return !value.includes(' ') && looksGenerated(value)
}

function secretAfter(text: string, label: Label, index: number): Value | undefined {
  const { name, strength, opener } = label
  const isFlag = /^--?[a-z]/.test(name) && text[index] === ' '
  const assigned = matchAt(ASSIGNED, text, index) || (isFlag ? ' ' : '')
  const link = assigned || matchAt(BESIDE, text, index)
  if (!link && /\w$/.test(name)) return undefined
  const start = index + link.length
  const lineBreak = assigned && matchAt(NEXT_LINE, text, start)
  const value = readValue(text, start + lineBreak.length)
  if (/[?&]/.test(opener) && link === '=') value.text = value.text.replace(/[&#].*/, '')
  const end = value.start + value.text.length
  if (isGenerated(value.text, label)) {
    // In prose, a hash near one of the weaker names is most often a commit.
    const isLoose = !assigned && strength === 'weak' && !/key$/i.test(name)
    return isLoose && (isHex(value.text) || randomness(value.text) < 8) ? undefined : value
  }
  if (strength === 'weak')
    return assigned && /passw|secret|pwd/i.test(name) && isPasswordLike(value.text) ? value : undefined
  if (strength === 'token') {
    const mayBeToken = mayBePassword(value.text) && !/^\d{1,9}$| /.test(value.text)
    return mayBeToken && (assigned || isPasswordLike(value.text)) ? value : undefined
  }
  if (assigned && !lineBreak)
    return isAssignedPassword(value, name, link, text.slice(end, end + 1)) ? value : undefined
  if (value.quoted && /^ (?:is |to )?$/i.test(link) && /passw/i.test(name))
    return isTrivial(value.text) ||
      /\s/.test(value.text) ||
      (text[start] === '`' && !mayBePassword(value.text))
      ? undefined
      : value
  return mayBePassword(value.text) && !value.text.includes(' ') ? value : undefined
}

/** How far from a word such as "password" or "login" a password-like word is taken for one. */
const NEAR = 60
const NEAR_CUE =
  /^(?:pass(?:w(?:or)?d|phrase|code)?s?|pwd?|creds|credentials?|login|密[码碼]|口令|[账帐][号户]|登[录陆])$/i
const NEAR_WORD = /[!#-&*-+\--.0-9;?-Z^_a-z~][!#-&(-.0-9;-Z^_a-z~]{6,62}[!#-&*+0-9?-Z^_a-z~]/g

/** As in "log in as admin / X" and "use X as the password". Words before `from` have been looked at. */
function passwordsNear(text: string, index: number, from: number): { spans: Span[]; end: number } {
  const lead = text.slice(Math.max(from, index - NEAR), Math.max(from, index))
  const start = Math.max(from, index) - (lead.split(/\n|\\n/).at(-1)?.length ?? 0)
  const [line = ''] = text.slice(start, index + NEAR + 64).split(/\n|\\n/, 1)
  const spans: Span[] = []
  let end = start
  for (const { 0: word, index: offset } of line.matchAll(NEAR_WORD)) {
    const at = start + offset
    if (at > index + NEAR) break
    end = at + word.length
    const lead = before(text, at, 64).split(/\s/).at(-1) ?? ''
    const isPart = /\w$|:\/\/|\/.*\/|[=:"']$/.test(lead) && !/^\w*:$|^["']$/.test(lead)
    if (!isPart && text[end] !== '/' && isPasswordLike(word)) spans.push({ start: at, end, kind: 'secret' })
  }
  return { spans, end }
}

/** Several words, as a passphrase or a wallet's mnemonic has. */
const PHRASE = /(?:[a-z]{3,12} ){3,23}[a-z]{3,12}(?=$|[\r\n\\])/y

export const findLabelled: Finder = (text) => {
  const spans: Span[] = []
  let nearEnd = 0
  CUE.lastIndex = 0
  for (let match = CUE.exec(text); match; match = CUE.exec(text)) {
    const { 0: cue, index } = match
    const end = index + cue.length
    if (
      text.endsWith('[redacted:', index) ||
      (/^(?:#\d+)?\]/.test(text.slice(end, end + 11)) && /\[redacted:[a-z-]*$/.test(before(text, index, 20)))
    )
      continue
    const label = labelAt(text, cue, index)
    if (NEAR_CUE.test(label.name)) {
      const near = passwordsNear(text, index, nearEnd)
      spans.push(...near.spans)
      nearEnd = near.end
    }
    if (label.strength === 'unknown' || label.strength === 'public') continue
    const start = end + matchAt(ASSIGNED, text, end).length
    const phrase =
      start > end &&
      /phrase|mnemonic/i.test(label.name + before(text, start, 12)) &&
      matchAt(PHRASE, text, start)
    const value = phrase ? { start, text: phrase, quoted: false } : secretAfter(text, label, end)
    if (!value) continue
    const span = spanOf(text, value)
    spans.push(span)
    CUE.lastIndex = span.end
  }
  return spans
}

const ASSIGNMENT = new RegExp(
  String.raw`(?:(?<![\w.-])([A-Za-z_][\w.-]{1,60})${CLOSE}|([\u4e00-\u9fff]{2}))[ \t]{0,8}[:=：＝][ \t]{0,8}(?=[!-~]{10})`,
  'g',
)

function isSecretUnderAnyName(value: string, name: string): boolean {
  if (/\s/.test(value.slice(0, 200)) || hasUuid(value) || !looksGenerated(value)) return false
  // 40 and 64 digits are the lengths of git's and most other hashes.
  if (isHex(value))
    return value.length >= 32 && (/^[A-Z\d_]+$/.test(name) || ![40, 42, 64].includes(value.length))
  // Plain words are left to `findRandomWords`; this adds short ones, and those with punctuation.
  if (value.length > 64 || /[\da-f]{12}|\\|\d[:.]\d\d|\w=\w.*&\w+=/.test(value)) return false
  const isMixed = /[a-z]/.test(value) && /[A-Z]/.test(value)
  return (
    value.length >= 10 &&
    isMixed &&
    !/^[a-z]{2,8}_[A-Za-z\d]+$/.test(value) &&
    randomness(value) >= Math.max(8, value.length / 2)
  )
}

/** A value that is clearly generated, under a name that says nothing either way. */
export const findUnknownLabels: Finder = (text) => {
  const spans: Span[] = []
  ASSIGNMENT.lastIndex = 0
  for (let match = ASSIGNMENT.exec(text); match; match = ASSIGNMENT.exec(text)) {
    const name = match[1] ?? match[2] ?? ''
    const value = readValue(text, ASSIGNMENT.lastIndex)
    // A long run of minified code or data is not judged again at each `=` in it.
    if (!value.quoted && value.text.length > 128) ASSIGNMENT.lastIndex = value.start + 64
    if (/[?&]/.test(text.charAt(match.index - 1))) value.text = value.text.replace(/[&#].*/, '')
    if (isSecretUnderAnyName(value.text, name) && strengthOf(name) === 'unknown') {
      const span = spanOf(text, value)
      spans.push(span)
      ASSIGNMENT.lastIndex = span.end
    }
  }
  return spans
}
