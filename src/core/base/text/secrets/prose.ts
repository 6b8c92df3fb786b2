// Passwords and keys in loose prose, as in "log in as admin / X" and "use X as the password".
import { before } from './finder.ts'
import type { Finder, Span } from './finder.ts'
import { isPasswordLike, randomness } from './values.ts'

/** How many characters from a cue a password may start. */
const REACH = 60
const LONGEST = 64
const KEY_CUE = /\b(?:api|access|secret|private|licen[cs]e) key\b|[密秘私]钥/gi
/** A UUID or 32 hexadecimal digits. Alone, these are taken for ids. */
const HEX_KEY = /^(?:[\da-f]{32}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i
const PASSWORD_CUE =
  /(?<![\w/-]|redacted:)(?:pass(?:w(?:or)?d|phrase|code)?s?|pwd?|creds|credentials?|log ?in|sign in|root|admin|wi-?fi|secret)(?![\w-])|connect(?:ion)?\(|密[码碼]|口令|[账帐][号户]|登[录陆]/gi
/** Printable ASCII without quotes, `/` and `:`. It neither starts nor ends with the punctuation of a sentence. */
const WORD = /[!#-&*-+\--.0-9;?-Z^_a-z~][!#-&(-.0-9;-Z^_a-z~]{6,62}[!#-&*+0-9?-Z^_a-z~]/g
/** The `password=` of an assignment, which is part of the word but not of the secret. */
const LABEL = new RegExp(`^(?:${PASSWORD_CUE.source})=`, 'i')
const LINE_BREAK = /\n|\\n/

/** Whether the word is only the end of something longer: a URL, a path or an assignment. */
function isTail(text: string, index: number): boolean {
  const attached =
    before(text, index, LONGEST)
      .split(/[^!-~]/)
      .at(-1) ?? ''
  return /\w$|:\/\/|\/.*\/|[=:"']$/.test(attached) && !/^\w*:$|^["']$/.test(attached)
}

function* wordsNear(text: string, cues: RegExp, isSecret: (word: string) => boolean): Generator<Span> {
  let seen = 0
  for (const { index } of text.matchAll(cues)) {
    const lead =
      text
        .slice(Math.max(seen, index - REACH), index)
        .split(LINE_BREAK)
        .at(-1) ?? ''
    const from = Math.max(seen, index - lead.length)
    const [line = ''] = text.slice(from, index + REACH + LONGEST).split(LINE_BREAK, 1)
    for (const { 0: word, index: offset } of line.matchAll(WORD)) {
      const start = from + offset
      if (start > index + REACH) break
      seen = start + word.length
      if (isSecret(word) && !isTail(text, start) && text[seen] !== '/')
        yield { start: start + (LABEL.exec(word)?.[0].length ?? 0), end: seen, kind: 'secret' }
    }
  }
}

export const findNearCues: Finder = (text) => [
  ...wordsNear(text, PASSWORD_CUE, isPasswordLike),
  ...wordsNear(text, KEY_CUE, (word) => HEX_KEY.test(word)),
]

/** Letters, digits and the symbols that password generators use, up to a space, a quote, `/` or `:`. Escapes are skipped. */
const GENERATED_WORD = /\\[nrt]|(?<![\w\]}>])([\w!@#$%^&*()+=;,.?~-]{8,64})(?![\w!@#$%^&*()+=;,.?~[{<-])/g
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

/** A password with punctuation can be told from code and prose even with no cue near it. */
export function* findBarePasswords(text: string): Generator<Span> {
  for (const { 1: run, index } of text.matchAll(GENERATED_WORD)) {
    if (!run || !HAS_SYMBOL.test(run)) continue
    const name = /^[?&]?(?:[a-z_.-]{3,}|[A-Z_]{3,})=/.exec(run)?.[0] ?? ''
    const word = run.slice(name.length).replace(/[.,;)]{1,3}$/, '')
    // A word with no symbol inside it is left to `findRandomWords`, which knows ids from keys.
    if (!CHOSEN.test(word) && !(HAS_SYMBOL.test(word.slice(1)) && isGenerated(word))) continue
    const start = index + name.length
    yield { start, end: start + word.length, kind: 'secret' }
  }
}
