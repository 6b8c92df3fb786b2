import { matchAt } from './finder.ts'
import type { Span } from './finder.ts'

export interface Value {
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
