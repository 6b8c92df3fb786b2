import type { Family } from '../records/journal/held-turns.ts'
import type { Arm, HoldBackTest } from '../records/profile/schema.ts'
import { compareRates } from './rates.ts'
import type { Comparison } from './rates.ts'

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

function armOf(families: readonly Family[]): Arm {
  const total = (key: 'turns' | 'answered' | 'mistakes' | 'corrections'): number =>
    families.reduce((sum, family) => sum + family[key], 0)
  return {
    conversations: families.length,
    turns: total('turns'),
    answered: total('answered'),
    mistakes: total('mistakes'),
    corrections: total('corrections'),
  }
}

export function judge(families: readonly Family[]): Result {
  const [held, withheld] = [
    families.filter((family) => family.held),
    families.filter((family) => !family.held),
  ]
  const arms = { with: armOf(held), without: armOf(withheld) }
  const turns = arms.with.turns + arms.without.turns
  const intervalOf = (key: keyof typeof FINAL_BAR): HoldBackTest['interval'] => {
    const clusters = (group: Family[]): { turns: number; events: number }[] =>
      group
        .map((family) => ({
          turns: key === 'corrections' ? family.answered : family.turns,
          events: family[key],
        }))
        .filter((cluster) => cluster.turns > 0)
    const comparison: Comparison | undefined = compareRates(
      clusters(held),
      clusters(withheld),
      MIN_CONVERSATIONS,
    )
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
