// The syntax between a name and its value, and where the value ends.
import { matchAt } from './finder.ts'
import type { Span } from './finder.ts'

const QUOTE = String.raw`\\{0,7}["'\x60]`
const BREAK = String.raw`(?:\r?\n|\\n)[ \t]{0,24}`
/** What may close a name: a quote, bold type or a bracket. */
export const CLOSE = String.raw`(?:${QUOTE}|\*\*)?\]?`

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

export interface Linked extends Value {
  link: string
  /** `assigned`: the syntax gives the name this value. `below`: so it does, from the next line. `beside`: it only follows the name. */
  relation: 'assigned' | 'below' | 'beside'
}

/** In a URL's query, a value ends at the next parameter. `opener` is the character before the name. */
export function inQuery<T extends Value>(value: T, opener: string): T {
  return opener === '?' || opener === '&' ? { ...value, text: value.text.replace(/&.*/, '') } : value
}

/** The value after a name that ends at `index`. */
export function valueAfter(text: string, name: string, index: number): Linked | undefined {
  const isFlag = /^--?[a-z]/.test(name) && text[index] === ' '
  const assigned = matchAt(ASSIGNED, text, index) || (isFlag ? ' ' : '')
  const link = assigned || matchAt(BESIDE, text, index)
  // Only Chinese has no space between a name and its value.
  if (!link && /\w$/.test(name)) return undefined
  const lineBreak = assigned && matchAt(NEXT_LINE, text, index + link.length)
  const relation = lineBreak ? 'below' : assigned ? 'assigned' : 'beside'
  return { ...readValue(text, index + link.length + lineBreak.length), link, relation }
}

interface Value {
  start: number
  text: string
  quoted: boolean
}

const OPENING = /(?:[bruN@](?=["']))?\\{0,7}["'`]|[“‘「『]/y
const CLOSING: Record<string, string> = { '“': '”', '‘': '’', '「': '」', '『': '』' }
const MAX_QUOTED = 512

/** Printable ASCII. A quote or a backslash counts only in the middle of a word, where it cannot end a string. */
const WORD = /(?:[!#-&(-[\]-_a-~]|(?<![([=,:{])["'`](?=[A-Za-z\d])|\\(?![nrt"'`\\\s])){1,160}/y
/** A word this long may have been cut by `WORD`'s limit, less the punctuation that was trimmed. */
const LONG_WORD = 150
const REST_OF_WORD = /[!#-&(-[\]-_a-~]*/y
/** The start of the next field of a connection string, a query or an object, a closing tag, or a mask. */
const NEXT_FIELD =
  /[;,&][A-Za-z][a-z_]{2,24}(?:[A-Z][a-z]+|I[Dd])?[=:]|,[a-z]{3,24}$|;[A-Z]{3,12}=|<\/|\]\]>|\)\]\(|\[redacted:/

function readQuoted(text: string, start: number, opening: string): Value {
  const quote = opening.replace(/^[bruN@]/, '')
  const [line = ''] = text.slice(start, start + MAX_QUOTED).split(/[\r\n]/, 1)
  let end = line.indexOf(CLOSING[quote] ?? quote)
  while (end > 0 && line[end - 1] === '\\') end = line.indexOf(quote, end + 1)
  // Without a closing quote the text was cut, or the quote closed another string.
  return end < 0 ? readWord(text, start) : { start, text: line.slice(0, end), quoted: true }
}

/** Up to the next space, without the punctuation of the sentence or the code around it. */
function readWord(text: string, start: number): Value {
  let word = matchAt(WORD, text, start)
  const next = word.search(NEXT_FIELD)
  if (next >= 0) word = word.slice(0, next)
  let end = word.length
  while (end > 0 && '.,;:)]}'.includes(word.charAt(end - 1))) end--
  // `${NAME}` and `[REDACTED]` keep their brackets.
  if (/^[$#]?[[{]/.test(word) && /[\]}]/.test(word.charAt(end))) end++
  return { start, text: word.slice(0, end), quoted: false }
}

/** Where a value stands. Only here is a long word read to its end, so that judging one has a fixed cost. */
export function spanOf(text: string, { start, text: value, quoted }: Value): Span {
  const end = start + value.length
  const rest = !quoted && value.length >= LONG_WORD ? matchAt(REST_OF_WORD, text, end) : ''
  return { start, end: end + rest.length, kind: 'secret' }
}

/** The quoted string or the word that starts at `index`. */
export function readValue(text: string, index: number): Value {
  const opening = matchAt(OPENING, text, index)
  return opening ? readQuoted(text, index + opening.length, opening) : readWord(text, index)
}
