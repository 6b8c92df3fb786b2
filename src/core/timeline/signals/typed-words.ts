import { clip } from '../../base/text/clip.ts'
import { plain } from '../../base/text/plain.ts'
import { redact } from '../../base/text/redact.ts'
import { FENCE, NOTE, PASTED_LINE } from './own-words.ts'

const MAX_CHARS = 4000

const PASTED = '[pasted]'
const CUT = '[…]'
const PLACEHOLDERS = /\[pasted\]|\[…\]/g

function bothEnds(text: string): string {
  if (text.length <= MAX_CHARS) return text
  const half = (MAX_CHARS - CUT.length) / 2 - 2
  return `${clip(text, Math.floor(half))}\n${CUT}\n${text.slice(clip(text, Math.ceil(text.length - half)).length)}`
}

/** How much of each end of a huge message is masked and searched for the user's own words. */
const END_CHARS = 64 * 1024

/** Each end stops at white space, so that the cut leaves no part of a secret. */
function withoutMiddle(message: string): string {
  if (message.length <= 2 * END_CHARS) return message
  const text = message.replace(FENCE, (block) => (block.includes('\n') ? PASTED : block))
  if (text.length <= 2 * END_CHARS) return text
  const [head, tail] = [text.slice(0, END_CHARS), text.slice(-END_CHARS)]
  const end = Math.max(0, head.lastIndexOf('\n'), head.lastIndexOf(' '))
  const start = tail.includes('\n') ? tail.indexOf('\n') : tail.search(/\s|$/)
  return `${head.slice(0, end)}\n${CUT}\n${tail.slice(start)}`
}

/**
 * A message as listening gets it: masked, with a placeholder for each fenced, quoted or pasted block, and
 * with both ends of a long one. Empty if the user wrote nothing of their own.
 */
export function typedWords(message: string): string {
  const words = redact(plain(withoutMiddle(message)))
    .replace(NOTE, '')
    // Three backticks within one line are inline code.
    .replace(FENCE, (block) => (block.includes('\n') ? PASTED : block))
    .replace(PASTED_LINE, PASTED)
    .replace(/\[pasted\](?:\s*\[pasted\])+/g, PASTED)
    .trim()
  return /[\p{L}\p{N}]/u.test(words.replace(PLACEHOLDERS, '')) ? bothEnds(words) : ''
}

/** The letters and digits of a text in lower case, each with the place that it came from. */
function lettersOf(text: string): { letters: string; places: number[] } {
  const visible = text.replace(PLACEHOLDERS, (placeholder) => ' '.repeat(placeholder.length))
  let letters = ''
  const places: number[] = []
  for (const { 0: character, index } of visible.matchAll(/[\p{L}\p{N}]/gu)) {
    letters += character.normalize('NFKC').toLowerCase()
    while (places.length < letters.length) places.push(index)
  }
  return { letters, places }
}

/**
 * The passage of `text` that `quote` is, ignoring case, spacing and punctuation; undefined if there is none.
 * It cannot begin or end inside a word, so "npm only" is not found in "pnpm only".
 */
export function findQuote(text: string, quote: string): string | undefined {
  const wanted = lettersOf(quote).letters
  if (wanted.length < 2) return undefined
  const { letters, places } = lettersOf(text)
  const splitsWord = (at: number): boolean => at > 0 && /^[a-z\d]{2}$/i.test(text.slice(at - 1, at + 1))
  for (let at = letters.indexOf(wanted); at >= 0; at = letters.indexOf(wanted, at + 1)) {
    const [start = 0, last = 0] = [places[at], places[at + wanted.length - 1]]
    const end = last + String.fromCodePoint(text.codePointAt(last) ?? 0).length
    if (splitsWord(start) || splitsWord(end)) continue
    // As the model gave it, it keeps the punctuation at its ends.
    return text.includes(quote.trim()) ? quote.trim() : text.slice(start, end)
  }
  return undefined
}
