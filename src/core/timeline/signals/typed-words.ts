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

/** A word that the cut goes through is left out, since it may be a part of a secret. */
function withoutMiddle(message: string): string {
  if (message.length <= 2 * END_CHARS) return message
  const text = message.replace(FENCE, (block) => (block.includes('\n') ? PASTED : block))
  if (text.length <= 2 * END_CHARS) return text
  const head = clip(text, END_CHARS).replace(/(?<![!-~])[!-~]+$/, '')
  const tail = text.slice(-END_CHARS).replace(/^[!-~\udc00-\udfff]+/, '')
  return `${head}\n${CUT}\n${tail}`
}

const RUN_LINES = 3
const QUOTED_BLOCK = /^[ \t]{0,40}>.*(?:\n[ \t]{0,40}>.*)+/gm
/** An indented line that is no item of a list. */
const INDENTED = /^[ \t]+(?![-*•] |\d+[.)] )\S/

/** A run begins with a line of code or log, and goes on over more of those and over indented ones. */
function withoutRuns(text: string): string {
  const kept: string[] = []
  let run: string[] = []
  for (const line of [...text.split('\n'), '']) {
    if (line.search(PASTED_LINE) === 0 || (run.length > 0 && INDENTED.test(line))) run.push(line)
    else {
      kept.push(...(run.length >= RUN_LINES ? [PASTED] : run), line)
      run = []
    }
  }
  return kept.join('\n')
}

/**
 * A message as listening gets it: masked, with a placeholder for each closed fence, quoted block and run of
 * code or log, but never for a single line, and with both ends of a long one. Empty if the user wrote nothing of their own.
 */
export function typedWords(message: string): string {
  const prose = redact(plain(withoutMiddle(message)))
    .replace(NOTE, '')
    // Three backticks within one line are inline code.
    .replace(FENCE, (block, fence: string) =>
      block.includes('\n') && block.endsWith(fence) ? PASTED : block,
    )
    .replace(QUOTED_BLOCK, PASTED)
  const words = withoutRuns(prose)
    .replace(/\[pasted\](?:\s*\[pasted\])+/g, PASTED)
    .trim()
  return /[\p{L}\p{N}]/u.test(words.replace(PLACEHOLDERS, '')) ? bothEnds(words) : ''
}

const MAX_PLAINLY_TYPED = 300

/** Whether a message, as `typedWords` gives it, has room for pasted text that nothing marks. */
export const mayHidePasted = (words: string): boolean =>
  words.length > MAX_PLAINLY_TYPED || /[\n\r\u2028\u2029]/.test(words) || words.includes(PASTED)

/** A character of a script that puts no spaces between words. */
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/gu

/** Two words or three Han characters. Less, such as "it", is found in almost any message. */
export function isLongEnough(quote: string): boolean {
  const unspaced = quote.match(UNSPACED)?.length ?? 0
  const words = quote.replace(UNSPACED, ' ').split(/[\s,，]+/)
  return unspaced >= 3 || words.filter((word) => /[\p{L}\p{N}]/u.test(word)).length + Math.sign(unspaced) >= 2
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
  const splitsWord = (at: number): boolean =>
    at > 0 && /^[\p{L}\p{N}]{2}$/u.test(text.slice(at - 1, at + 1).replace(UNSPACED, ' '))
  for (let at = letters.indexOf(wanted); at >= 0; at = letters.indexOf(wanted, at + 1)) {
    const [start = 0, last = 0] = [places[at], places[at + wanted.length - 1]]
    const end = last + String.fromCodePoint(text.codePointAt(last) ?? 0).length
    if (splitsWord(start) || splitsWord(end)) continue
    // As the model gave it, it keeps the punctuation at its ends.
    return text.includes(quote.trim()) ? quote.trim() : text.slice(start, end)
  }
  return undefined
}
