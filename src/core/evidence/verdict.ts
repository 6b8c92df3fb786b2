import { byKey, sumOf } from '../base/totals.ts'
import type { Family } from '../records/journal/held-turns.ts'
import type { Arm, HoldBackTest } from '../records/profile/schema.ts'
import { compareRates } from './rates.ts'

/** A test that has no verdict after this many counted turns ends without one. */
const TEST_TURNS = 500

const MIN_CONVERSATIONS = 8

// The result is looked at after every turn, so the bar starts high and falls to these values at the
// last turn, as O'Brien and Fleming's does. bench/hold-back.ts measures what they give.
const FINAL_BAR = { mistakes: 1.95, corrections: 1.95 }
const HIGHEST_BAR = 3.5

export type Result = Pick<HoldBackTest, 'verdict' | 'harmIn' | 'with' | 'without' | 'interval'> & {
  finished: boolean
}

const armOf = (families: readonly Family[]): Arm => ({
  conversations: families.length,
  ...byKey(['turns', 'answered', 'mistakes', 'corrections'], (key) => sumOf(families, key)),
})

export function judge(families: readonly Family[]): Result {
  const held = families.filter((family) => family.held)
  const withheld = families.filter((family) => !family.held)
  const arms = { with: armOf(held), without: armOf(withheld) }
  const turns = arms.with.turns + arms.without.turns
  const intervalOf = (key: keyof typeof FINAL_BAR): HoldBackTest['interval'] => {
    const keys = { turns: key === 'corrections' ? 'answered' : 'turns', events: key } as const
    const comparison = compareRates(held, withheld, keys, MIN_CONVERSATIONS)
    if (!comparison) return null
    const bar = Math.min(HIGHEST_BAR, FINAL_BAR[key] / Math.sqrt(Math.min(1, turns / TEST_TURNS)))
    const { difference, standardError } = comparison
    return {
      estimate: difference,
      low: Math.max(-1, difference - bar * standardError),
      high: Math.min(1, difference + bar * standardError),
    }
  }
  const intervals = { mistakes: intervalOf('mistakes'), corrections: intervalOf('corrections') }
  const harmIn = (['mistakes', 'corrections'] as const).find((key) => (intervals[key]?.low ?? 0) > 0)
  const verdict = harmIn ? 'harms' : (intervals.mistakes?.high ?? 0) < 0 ? 'helps' : 'not-enough-evidence'
  const finished = verdict !== 'not-enough-evidence' || (turns >= TEST_TURNS && intervals.mistakes !== null)
  return { verdict, ...(harmIn && { harmIn }), ...arms, interval: intervals.mistakes, finished }
}
