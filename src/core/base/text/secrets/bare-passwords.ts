// Passwords with punctuation, which can be told from code and prose without any label.
import type { Finder, Span } from './finder.ts'
import { randomness } from './randomness.ts'
import { isPasswordLike } from './values.ts'

/** Letters, digits and the symbols that password generators use, up to a space, a quote, `/` or `:`. Escapes are skipped. */
const WORD = /\\[nrt]|(?<![\w\]}>])([\w!@#$%^&*()+=;,.?~-]{8,64})(?![\w!@#$%^&*()+=;,.?~[{<-])/g
const HAS_SYMBOL = /[!@#$%^&*();,?]/
/** `Zhang@2024` or `MapleTiger7!`. */
const CHOSEN =
  /^[A-Z][a-z]{2,12}(?:[@!]\d{4,8}|#(?:19|20)\d\d)[!.]?$|^(?:[A-Z][a-z]{2,12}){1,3}\d{2,8}[!@#$]$/
/** URL escapes, a query, a list of numbers, or operators of minified code. */
const STRUCTURED = /%[\dA-F]{2}.*%[\dA-F]{2}|[?&][a-z_]{3,}=|;base64,|(?:\d[.,-]\d.*){2}|&&|==|\(\)|\$\$/

function isGenerated(word: string): boolean {
  if (word.length < 10 || !/[a-z]/.test(word) || !/[A-Z]/.test(word) || STRUCTURED.test(word)) return false
  // Code has brackets and commas too, so without a rarer symbol the word must be more random.
  const perCharacter = /[!@#%^*]/.test(word) ? 0.35 : 0.7
  return randomness(word) >= Math.max(6, word.length * perCharacter) && isPasswordLike(word)
}

export const findBarePasswords: Finder = (text) => {
  const spans: Span[] = []
  for (const { 1: run, index } of text.matchAll(WORD)) {
    if (!run || !HAS_SYMBOL.test(run)) continue
    const name = /^[?&]?(?:[a-z_.-]{3,}|[A-Z_]{3,})=/.exec(run)?.[0] ?? ''
    const word = run.slice(name.length).replace(/[.,;)]{1,3}$/, '')
    // A word with no symbol inside it is left to `findRandomWords`, which knows ids from keys.
    if (!CHOSEN.test(word) && !(HAS_SYMBOL.test(word.slice(1)) && isGenerated(word))) continue
    const start = index + name.length
    spans.push({ start, end: start + word.length, kind: 'secret' })
  }
  return spans
}
