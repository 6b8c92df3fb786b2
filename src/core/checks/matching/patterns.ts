import { RE2JS, RE2Set } from 're2js'
import { MAX_TEXT_CHARS } from '../../timeline/action.ts'
import type { Content } from '../../timeline/action.ts'
import { CHECK_LIMITS, refuse } from '../limits.ts'
import type { Tick } from '../limits.ts'

/** The part of a file that a call changes, as it was and as it will be. */
export interface Rewrite {
  before: string
  after: string
}

/** `^` and `$` match at each line. */
export function compilePattern(source: string): RE2JS {
  let pattern: RE2JS
  try {
    pattern = RE2JS.compile(RE2JS.translateRegExp(source), RE2JS.MULTILINE)
  } catch {
    throw refuse('pattern', source)
  }
  if (pattern.programSize() > CHECK_LIMITS.patternSize) throw refuse('pattern-size', source)
  if (pattern.test('')) throw refuse('pattern-empty', source)
  return pattern
}

/** How much unchanged text is kept on each side, for a match that starts or ends in it. */
const CONTEXT_CHARS = 200

/** Drops the lines that both versions start and end with, given how many characters are alike at each end. */
function between(before: string, after: string, head: number, tail: number): Rewrite {
  const start = head > CONTEXT_CHARS ? before.lastIndexOf('\n', head - CONTEXT_CHARS) + 1 : 0
  const lineEnd = before.indexOf('\n', before.length - tail + CONTEXT_CHARS)
  const dropped = lineEnd < 0 ? 0 : before.length - lineEnd
  return {
    before: before.slice(start, before.length - dropped),
    after: after.slice(start, after.length - dropped),
  }
}

function changedPart(before: string, after: string): Rewrite {
  const shortest = Math.min(before.length, after.length)
  let [head, tail] = [0, 0]
  while (head < shortest && before.charCodeAt(head) === after.charCodeAt(head)) head++
  while (
    tail < shortest - head &&
    before.charCodeAt(before.length - 1 - tail) === after.charCodeAt(after.length - 1 - tail)
  )
    tail++
  return between(before, after, head, tail)
}

/** Line endings and a byte order mark make no difference to a pattern. */
const plain = (text: string): string => text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n')

/** `read` returns the file as it is: '' if there is none, and undefined if that cannot be known. */
export function rewriteOf(content: Content, read: () => string | undefined): Rewrite | undefined {
  const text = plain(content.text)
  if (content.how === 'append') return { before: '', after: text }
  const found = read()
  const file = found && plain(found)
  if (content.how !== 'edit') return file === undefined ? undefined : changedPart(file, text)
  const old = plain(content.old)
  const alone = { before: old, after: text }
  const at = file && old ? file.indexOf(old) : -1
  if (!file || at < 0) return alone
  // The edit is applied to the file, since replacing `string` with `any` adds `: any` only there.
  const end = at + old.length
  if (!content.everywhere)
    return between(file, file.slice(0, at) + text + file.slice(end), at, file.length - end)
  const pieces = file.split(old)
  const tooLong = file.length + pieces.length * text.length > MAX_TEXT_CHARS
  return tooLong ? alone : changedPart(file, pieces.join(text))
}

/** One pass cannot be stopped at the time limit, so a longer text is searched for one pattern at a time. */
const ONE_PASS_CHARS = 16_000
const KEPT_SETS = 8
/** A set gets faster as it is used, so it is kept from call to call. */
const setsByKey = new Map<string, RE2Set>()

function setOf(patterns: readonly RE2JS[]): RE2Set {
  const sources = patterns.map((pattern) => pattern.pattern())
  const key = JSON.stringify(sources)
  let set = setsByKey.get(key)
  if (!set) {
    if (setsByKey.size >= KEPT_SETS) setsByKey.clear()
    setsByKey.set(key, (set = new RE2Set(RE2Set.UNANCHORED, RE2JS.MULTILINE)))
    for (const source of sources) set.add(source)
  }
  return set
}

/** The indexes of the patterns that match somewhere in the text. */
export function patternsIn(patterns: readonly RE2JS[], text: string, tick: Tick): number[] {
  if (patterns.length > 1 && text.length <= ONE_PASS_CHARS) return setOf(patterns).match(text)
  return patterns.flatMap((pattern, index) => {
    tick()
    return pattern.test(text) ? [index] : []
  })
}

function* matchesIn(pattern: RE2JS, text: string, tick: Tick): Generator<string> {
  const matcher = pattern.matcher(text)
  for (tick(); matcher.find(); tick()) yield matcher.group() ?? ''
}

/** The first match that the new text has more often than the old, so that what was already there does not count. */
export function addedMatch(pattern: RE2JS, { before, after }: Rewrite, tick: Tick): string | undefined {
  // A formatter may respace or reindent a match that was there.
  const keyOf = (match: string): string => match.replace(/\s+/g, '')
  const had = new Map<string, number>()
  for (const match of matchesIn(pattern, before, tick))
    had.set(keyOf(match), (had.get(keyOf(match)) ?? 0) + 1)
  for (const match of matchesIn(pattern, after, tick)) {
    const left = had.get(keyOf(match)) ?? 0
    if (left === 0) return match
    had.set(keyOf(match), left - 1)
  }
  return undefined
}
