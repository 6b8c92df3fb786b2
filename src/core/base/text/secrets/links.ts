// The syntax between a name and its value.
import { matchAt } from './finder.ts'
import { readValue } from './read-value.ts'
import type { Value } from './read-value.ts'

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
