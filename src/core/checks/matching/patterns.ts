import { RE2JS, RE2Set } from 're2js'
import { orUndefined } from '../../base/failure.ts'
import { remembered } from '../../base/remembered.ts'
import { refuse } from '../limits.ts'
import type { Tick } from '../limits.ts'
import type { Rewrite } from './rewrite.ts'

/** A counted repeat such as `a{500}` takes one for each round. */
const MAX_INSTRUCTIONS = 300

/** `^` and `$` match at each line. */
export function compilePattern(source: string): RE2JS {
  const pattern = orUndefined(() => RE2JS.compile(RE2JS.translateRegExp(source), RE2JS.MULTILINE))
  if (!pattern) throw refuse('pattern', source)
  if (pattern.programSize() > MAX_INSTRUCTIONS) throw refuse('pattern-size', source)
  if (pattern.test('')) throw refuse('pattern-empty', source)
  return pattern
}

/** One pass cannot be stopped at the time limit, so a longer text is searched for one pattern at a time. */
const ONE_PASS_CHARS = 16_000
const KEPT_SETS = 8

/** A set gets faster as it is used, so it is kept from call to call. */
const setOf = remembered((sources: string) => {
  const set = new RE2Set(RE2Set.UNANCHORED, RE2JS.MULTILINE)
  for (const source of JSON.parse(sources) as string[]) set.add(source)
  return set
}, KEPT_SETS)

/** The patterns that may match somewhere in the text, found in one pass. */
export function likelyIn(patterns: RE2JS[], text: string): RE2JS[] {
  if (patterns.length < 2 || text.length > ONE_PASS_CHARS) return patterns
  const found = setOf(JSON.stringify(patterns.map((pattern) => pattern.pattern()))).match(text)
  return patterns.filter((_, index) => found.includes(index))
}

function* matchesIn(pattern: RE2JS, text: string, tick: Tick): Generator<string> {
  const matcher = pattern.matcher(text)
  for (tick(); matcher.find(); tick()) yield matcher.group() ?? ''
}

/** The first match that the new text has more often than the old, so that what was already there does not count. */
export function addedMatch(pattern: RE2JS, { before, after }: Rewrite, tick: Tick): string | undefined {
  tick()
  if (!pattern.test(after)) return undefined
  // A formatter may respace or reindent a match that was there.
  const keyOf = (match: string): string => match.replace(/\s+/g, '')
  const had = Map.groupBy(matchesIn(pattern, before, tick), keyOf)
  for (const match of matchesIn(pattern, after, tick))
    if (had.get(keyOf(match))?.pop() === undefined) return match
  return undefined
}
