import type { Retirement, Trial } from '../records/profile/schema.ts'

/** Answered turns, and how many of them were corrected or messy. */
export type TrialFigures = Omit<Trial, 'startedAt'>

export type Harm = Omit<Retirement, 'by'>

export const BASELINE_TURNS = 60

/** Earlier releases measured a baseline on 20 turns, and did not store the number. */
const EARLIER_BASELINE_TURNS = 20
const MESSY_WORSE_BY = 0.3
const LOOK_EVERY = 10
const LONGEST_EXTENSION = 30
/** High, because corrections come in runs and the trial is looked at several times. bench/trials.ts measures it. */
const MIN_Z = 2.5
/** Rates are fractions of small counts: 0.35 - 0.2 must not count as more than 0.15. */
const ROUNDING = 1e-9

/** The two-proportion z-score of a rise. */
function zOf({ from, to }: Harm, before: number, after: number): number {
  const pooled = (from * before + to * after) / (before + after)
  return (to - from) / Math.sqrt(pooled * (1 - pooled) * (1 / before + 1 / after))
}

/** The number of answered turns at which the trial is next looked at. */
export function nextLook({ extendedAt }: Pick<TrialFigures, 'extendedAt'>, length: number): number {
  return extendedAt === undefined ? length : Math.max(length, extendedAt + LOOK_EVERY)
}

/** A trial that looks fine after `length` turns passes. One that looks bad is extended, and fails only beyond noise. */
export function judgeTrial(
  trial: TrialFigures,
  length: number,
  worseBy: number,
): 'wait' | 'extend' | 'pass' | Harm {
  const { turns, baselineTurns = EARLIER_BASELINE_TURNS } = trial
  if (turns < nextLook(trial, length)) return 'wait'
  const rates: [Harm, number][] = [
    [{ measure: 'corrections', from: trial.baselineCorrectionRate, to: trial.corrected / turns }, worseBy],
    [{ measure: 'messy', from: trial.baselineMessyRate ?? -1, to: trial.messy / turns }, MESSY_WORSE_BY],
  ]
  const rises = rates.flatMap(([rise, allowed]) =>
    rise.from >= 0 && rise.to - rise.from > allowed + ROUNDING ? [rise] : [],
  )
  if (turns < length + LOOK_EVERY) return rises.length > 0 ? 'extend' : 'pass'
  const harm = rises.find((rise) => zOf(rise, baselineTurns, turns) > MIN_Z)
  return harm ?? (rises.length > 0 && turns < length + LONGEST_EXTENSION ? 'extend' : 'pass')
}
