/** Journal rows added up. */
export interface Tally {
  conversations: number
  turns: number
  /** The turns that the user answered, which is what the correction rate is out of. */
  answered: number
  corrected: number
  messy: number
  /** Null with nothing to count. */
  correctionRate: number | null
  messyRate: number | null
  tokens: number
  correctedTokens: number
  /** An estimate at the prices of each turn's time, without the `unpricedCorrected` turns. */
  correctedUsd: number
  unpricedCorrected: number
}

export type Sums = Omit<Tally, 'correctionRate' | 'messyRate'>

/** The SQL for `Sums`, over a group of `turns`. */
export const SUMS = `count(DISTINCT session) AS conversations, count(*) AS turns, count(corrected) AS answered,
  total(corrected) AS corrected, total(messy) AS messy, total(tokens) AS tokens, total(tokens * corrected) AS correctedTokens,
  total(usd * corrected) AS correctedUsd, total(corrected AND usd IS NULL) AS unpricedCorrected`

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
