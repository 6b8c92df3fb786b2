// Plays trials on real histories in which no directive was involved, so that every retirement is noise.
import { readFileSync } from 'node:fs'
import { seededRandom } from '../scripts/lab/random.ts'
import { SETTINGS } from '../src/core/base/settings.ts'
import { BASELINE_TURNS, judgeTrial } from '../src/core/evidence/trial.ts'
import type { TrialFigures } from '../src/core/evidence/trial.ts'
import type { Result } from './measure.ts'

/** One character for each answered turn: 1 if the detector calls it corrected. */
const HISTORIES = JSON.parse(readFileSync(new URL('sequences.json', import.meta.url), 'utf8')) as string[]

const LEAST_BEFORE = 20
const LONGEST_TRIAL = 40
const DRAWS = 20

function isRetired(before: string, after: string, isHarmed: () => boolean): boolean {
  const corrected = before.replaceAll('0', '').length
  const trial: TrialFigures = {
    turns: 0,
    corrected: 0,
    messy: 0,
    baselineCorrectionRate: corrected / before.length,
    baselineTurns: before.length,
  }
  for (const turn of after) {
    trial.turns++
    trial.corrected += Number(turn === '1' || isHarmed())
    const verdict = judgeTrial(trial, SETTINGS.directiveTrialTurns.default, SETTINGS.directiveWorseBy.default)
    if (verdict === 'extend') trial.extendedAt = trial.turns
    else if (verdict !== 'wait') return verdict !== 'pass'
  }
  throw new Error('A trial outlasted its longest extension.')
}

/** Of the trials begun at every possible turn, for a directive that gets the share `harm` of the clean turns corrected. */
export function retiredShare(harm: number): number {
  const random = seededRandom('trials')
  const outcomes = HISTORIES.flatMap((history) =>
    Array.from({ length: (history.length - LEAST_BEFORE - LONGEST_TRIAL + 1) * DRAWS }, (_, index) => {
      const start = LEAST_BEFORE + Math.floor(index / DRAWS)
      return isRetired(
        history.slice(Math.max(0, start - BASELINE_TURNS), start),
        history.slice(start),
        () => random() < harm,
      )
    }),
  )
  return outcomes.filter(Boolean).length / outcomes.length
}

export async function* trials(): AsyncGenerator<Result> {
  yield { name: 'harmless directives retired', value: 100 * retiredShare(0), unit: '%', atMost: 6 }
  yield {
    name: 'retired when 45% of the clean turns become corrected',
    value: 100 * retiredShare(0.45),
    unit: '%',
    atLeast: 65,
  }
}
