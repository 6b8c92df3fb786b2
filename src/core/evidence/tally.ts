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
