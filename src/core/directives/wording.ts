import { clip } from '../base/text/clip.ts'
import { oneLine } from '../base/text/plain.ts'
import { redact } from '../base/text/redact.ts'

export const MAX_CHARS = 220
/** Longer typed text is refused, as a cut would lose too much of it. */
export const MAX_TYPED_CHARS = 300
const MAX_WORDS = 25

/** From this overlap on, two directives say the same. */
const SAME = 0.6

let words: Intl.Segmenter | undefined

/** Cuts at the last sentence end that keeps most of the text, else at a word. The segmenter knows Chinese words. */
function cut(text: string, maxWords: number): string {
  if (text.length <= MAX_CHARS && maxWords === Infinity) return text
  words ??= new Intl.Segmenter('zh', { granularity: 'word' })
  let end = 0
  let count = 0
  let spaced = true
  for (const { segment, index, isWordLike } of words.segment(text)) {
    // A path or a flag is one word, though the segmenter splits it.
    const han = /\p{Script=Han}/u.test(segment)
    if (isWordLike && (spaced || han)) count++
    if (isWordLike || segment === ' ') spaced = han || segment === ' '
    if (count > maxWords || index + segment.length > MAX_CHARS) break
    end = index + segment.length
  }
  if (end === text.length) return text
  const head = end > 0 ? text.slice(0, end) : clip(text, MAX_CHARS)
  const boundary = [/^.*(?:[。！？；]|[.!?;](?= ))/, /^.*[ ，、]/]
    .map((pattern) => pattern.exec(head)?.[0] ?? '')
    .find((kept) => kept.length > head.length / 2)
  return (boundary ?? head).replace(/[\s,;，、；:：]+$/, '')
}

const maskedLine = (text: string): string => redact(oneLine(redact(text)))

export const isCut = (typed: string): boolean => maskedLine(typed).length > MAX_CHARS

/** One masked, plain line of at most 220 characters; empty if it has no word. */
export function typedWording(text: string): string {
  const line = maskedLine(text)
  return /[\p{L}\p{N}]/u.test(line) ? cut(line, Infinity) : ''
}

/** As a typed one, and no more than one sentence of 25 words. */
export function distilledWording(text: string): string {
  const line = typedWording(text)
  const sentence = /^.+?(?:[。！？]|(?<!\b(?:e\.g|i\.e|etc|vs))[.!?](?= [A-Z]))/.exec(line)?.[0]
  return cut(sentence ?? line, MAX_WORDS)
}

/** Words, and for Chinese each pair of characters, since it has no spaces. */
function tokensOf(text: string): Set<string> {
  const runs =
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? []
  return new Set(
    runs.flatMap((run) => {
      const characters = Array.from(run)
      if (characters.length === 1 || !/\p{Script=Han}/u.test(run)) return [run]
      return characters.slice(1).map((character, index) => characters[index] + character)
    }),
  )
}

/** The share of all their tokens that both texts have. */
export function overlap(a: string, b: string): number {
  const [first, second] = [tokensOf(a), tokensOf(b)]
  const shared = [...first].filter((token) => second.has(token)).length
  return shared === 0 ? 0 : shared / (first.size + second.size - shared)
}

export function saysTheSame(a: string, b: string): boolean {
  return overlap(a, b) >= SAME
}

/** Whether both have a word that is more than grammar. */
export function sharesATopic(a: string, b: string): boolean {
  const second = tokensOf(b)
  const isFiller = (token: string): boolean =>
    /^(?:[a-z]{1,2}|the|and|use|for|not|run|with|when|never|always|before|after|使用|不要|总是)$/.test(token)
  return [...tokensOf(a)].some((token) => second.has(token) && !isFiller(token))
}

/** The same but for case, spacing and a final stop. */
export function isSameText(a: string, b: string): boolean {
  const key = (text: string): string =>
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\s+|[.!。]+$/g, '')
  return key(a) === key(b)
}

export function isNegated(text: string): boolean {
  return /\b(?:never|not|no|avoid|stop)\b|n['’]t|不|别|勿|禁止|避免/i.test(text)
}

/** Whether one only dresses up the other, as "Always use pnpm here" does "Use pnpm". One changed word makes another rule. */
export function restates(a: string, b: string): boolean {
  const wordsOf = (text: string): string[] =>
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\b(?:an?|the|to|for|of|in|on|with|when|always|please|all|every|each)\b/g, '')
      .match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? []
  const [short = [], long = []] = [wordsOf(a), wordsOf(b)].toSorted((x, y) => x.length - y.length)
  const matched = long.reduce((count, word) => count + Number(word === short[count]), 0)
  return isNegated(a) === isNegated(b) && matched === short.length && matched >= Math.min(2, long.length)
}
