import { byKey, sumOf } from '../base/totals.ts'
import { SUM_KEYS } from '../records/journal/sums.ts'
import type { Sums } from '../records/journal/sums.ts'

/** Journal rows added up, with their rates. */
export interface Tally extends Sums {
  /** Null with nothing to count. */
  correctionRate: number | null
  messyRate: number | null
}

/** No conversation may be in two of the groups. */
export function tally(groups: readonly Sums[]): Tally {
  const sums = byKey(SUM_KEYS, (key) => sumOf(groups, key))
  return {
    ...sums,
    correctionRate: sums.answered > 0 ? sums.corrected / sums.answered : null,
    messyRate: sums.measured > 0 ? sums.messy / sums.measured : null,
  }
}

/** One conversation's turns, and in how many of them the thing happened. */
interface Cluster {
  turns: number
  events: number
}

export interface Comparison {
  /** The first group's rate less the second's. */
  difference: number
  standardError: number
}

/** How alike two turns of one conversation are taken to be. A wrong value costs power, never validity. */
const LIKENESS = 0.15

/**
 * Compares two rates with the conversation, not the turn, as the unit: a long conversation counts for
 * less than its length, and the error is taken from the spread between conversations. Undefined
 * while either group has fewer than `least` that have turns. `keys` names the two counts of a conversation.
 */
export function compareRates<Key extends string>(
  first: readonly Record<Key, number>[],
  second: readonly Record<Key, number>[],
  keys: Record<keyof Cluster, Key>,
  least: number,
): Comparison | undefined {
  const weigh = ({ [keys.turns]: turns, [keys.events]: events }: Record<Key, number>): Cluster[] => {
    const weight = 1 / (1 + (turns - 1) * LIKENESS)
    return turns > 0 ? [{ turns: turns * weight, events: events * weight }] : []
  }
  const [a, b] = [first.flatMap(weigh), second.flatMap(weigh)]
  if (Math.min(a.length, b.length) < least) return undefined
  const size = (group: readonly Cluster[]): number => sumOf(group, 'turns')
  const rate = (group: readonly Cluster[]): number => sumOf(group, 'events') / size(group)
  const all = [...a, ...b]
  // Around the common rate, so that a group with no events yet does not look certain.
  const common = rate(all)
  const squares = all.reduce((sum, { turns, events }) => sum + (events - common * turns) ** 2, 0)
  const spread = squares / (size(all) * (1 - 1 / all.length))
  const variance = Math.max(spread, 0.25 / size(all)) * (1 / size(a) + 1 / size(b))
  return { difference: rate(a) - rate(b), standardError: Math.sqrt(variance) }
}
