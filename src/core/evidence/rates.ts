import type { Sums } from '../records/journal/sums.ts'

/** Journal rows added up, with their rates. */
export interface Tally extends Sums {
  /** Null with nothing to count. */
  correctionRate: number | null
  messyRate: number | null
}

/** No conversation may be in two of the groups. */
export function tally(groups: readonly Sums[]): Tally {
  const total = (key: keyof Sums): number => groups.reduce((sum, group) => sum + group[key], 0)
  const [turns, answered, corrected, messy] = [
    total('turns'),
    total('answered'),
    total('corrected'),
    total('messy'),
  ]
  return {
    conversations: total('conversations'),
    turns,
    answered,
    corrected,
    messy,
    correctionRate: answered > 0 ? corrected / answered : null,
    messyRate: turns > 0 ? messy / turns : null,
    tokens: total('tokens'),
    correctedTokens: total('correctedTokens'),
    correctedUsd: total('correctedUsd'),
    unpricedCorrected: total('unpricedCorrected'),
  }
}

/** One conversation's turns, and in how many of them the thing happened. */
export interface Cluster {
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

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0)

/**
 * Compares two rates with the conversation, not the turn, as the unit: a long conversation counts for
 * less than its length, and the error is taken from the spread between conversations. Undefined
 * while either group has fewer than `least` of them.
 */
export function compareRates(
  first: readonly Cluster[],
  second: readonly Cluster[],
  least: number,
): Comparison | undefined {
  if (Math.min(first.length, second.length) < least) return undefined
  const weigh = ({ turns, events }: Cluster): Cluster => {
    const weight = 1 / (1 + (turns - 1) * LIKENESS)
    return { turns: turns * weight, events: events * weight }
  }
  const size = (group: readonly Cluster[]): number => sum(group.map(({ turns }) => turns))
  const rate = (group: readonly Cluster[]): number => sum(group.map(({ events }) => events)) / size(group)
  const [a, b] = [first.map(weigh), second.map(weigh)]
  const all = [...a, ...b]
  // Around the common rate, so that a group with no events yet does not look certain.
  const common = rate(all)
  const spread =
    sum(all.map(({ turns, events }) => (events - common * turns) ** 2)) / (size(all) * (1 - 1 / all.length))
  const variance = Math.max(spread, 0.25 / size(all)) * (1 / size(a) + 1 / size(b))
  return { difference: rate(a) - rate(b), standardError: Math.sqrt(variance) }
}
