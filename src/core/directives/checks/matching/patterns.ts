import { RE2JS } from 're2js'
import { MAX_TEXT_CHARS } from '../../../timeline/action.ts'
import type { Content } from '../../../timeline/action.ts'
import { CHECK_LIMITS } from '../limits.ts'
import type { Tick } from '../limits.ts'
import { refuse } from './refusal.ts'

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

const withUnixLines = (text: string): string => text.replaceAll('\r\n', '\n')

/** `read` gives the file as it is: '' if there is none, and undefined if that cannot be known. */
export function rewriteOf(content: Content, read: () => string | undefined): Rewrite | undefined {
  const text = withUnixLines(content.text)
  if (content.how === 'append') return { before: '', after: text }
  const found = read()
  const file = found && withUnixLines(found)
  if (content.how !== 'edit') return file === undefined ? undefined : changedPart(file, text)
  const old = withUnixLines(content.old)
  const alone = { before: old, after: text }
  const at = file && old ? file.indexOf(old) : -1
  if (!file || at < 0) return alone
  // Within the file, a change of `string` to `any` is seen to make `: any`.
  const end = at + old.length
  if (!content.everywhere)
    return between(file, file.slice(0, at) + text + file.slice(end), at, file.length - end)
  const pieces = file.split(old)
  const tooLong = file.length + pieces.length * text.length > MAX_TEXT_CHARS
  return tooLong ? alone : changedPart(file, pieces.join(text))
}

function* matchesIn(pattern: RE2JS, text: string, tick: Tick): Generator<string> {
  const matcher = pattern.matcher(text)
  for (tick(); matcher.find(); tick()) yield matcher.group() ?? ''
}

/** The first match that the new text has more often than the old, so that what was already there does not count. */
export function addedMatch(pattern: RE2JS, { before, after }: Rewrite, tick: Tick): string | undefined {
  if (!pattern.test(after)) return undefined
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
