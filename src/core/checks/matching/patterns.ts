import { RE2JS, RE2Set } from 're2js'
import { CHECK_LIMITS, refuse } from '../limits.ts'
import type { Tick } from '../limits.ts'
import type { Rewrite } from './rewrite.ts'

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
