import { addDays, dayOf } from '../base/calendar.ts'
import { OFFICIAL_PROVIDER } from '../base/route.ts'
import { zeroTokens } from '../base/totals.ts'
import type { Tokens } from '../base/totals.ts'
import type { Tacit } from '../context/tacit.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { dayDigests, listDays, median } from '../records/usage/day-index.ts'
import { assumedRates } from './price-cards.ts'
import { costOf, quoteFor } from './pricing.ts'

export interface Estimate {
  usd: number
  /** `measured` is the median of the last 30 days' analyses; `doc` is a typical one at today's prices. */
  basis: 'measured' | 'doc'
  samples: number
  perAnalysisUsd: number
}

const MIN_SAMPLES = 3
const TYPICAL_ANALYSIS = { ...zeroTokens(), inputTokens: 2500, outputTokens: 800 }
/** What is reserved for the analysis of a short turn: a token for each byte sent, and the whole output limit. */
const WORST_ANALYSIS = { ...zeroTokens(), inputTokens: 5000, outputTokens: 4500 }

function usdOn(tacit: Tacit, model: string, tokens: Tokens): number {
  const now = tacit.now()
  const quote = quoteFor(settingsOf(tacit).prices, tacit.prices, { provider: OFFICIAL_PROVIDER, model }, now)
  return costOf(tokens, quote?.rates ?? assumedRates(model, now))
}

export const worstAnalysisUsd = (tacit: Tacit): number =>
  usdOn(tacit, settingsOf(tacit).model, WORST_ANALYSIS)

/** What a number of analyses would cost, with one distillation after them if asked for. Makes no call. */
export function estimateFor(tacit: Tacit, analyses: number, withDistillation: boolean): Estimate {
  const { store } = tacit
  const from = addDays(dayOf(tacit.now()), -29)
  const cells = dayDigests(
    store,
    listDays(store).filter((day) => day >= from),
  ).flatMap((digest) => digest.cells)
  const samples = cells.reduce((count, cell) => count + cell.analysisUsd.length, 0)
  const { model } = settingsOf(tacit)
  const typicalUsd = (name: string): number => usdOn(tacit, name, TYPICAL_ANALYSIS)
  // Calls to a model other than the current one are scaled by the ratio of the two prices.
  const medianOf = (key: 'analysisUsd' | 'distillationUsd'): number | null =>
    median(
      cells.map((cell) => {
        const scale =
          model === 'session' || cell.model === model ? 1 : typicalUsd(model) / typicalUsd(cell.model)
        return Number.isFinite(scale) ? cell[key].map((usd) => usd * scale) : []
      }),
    )
  const measured = samples >= MIN_SAMPLES ? medianOf('analysisUsd') : null
  if (measured === null)
    return { usd: analyses * typicalUsd(model), basis: 'doc', samples, perAnalysisUsd: typicalUsd(model) }
  const distillation = withDistillation && analyses > 0 ? (medianOf('distillationUsd') ?? 0) : 0
  return { usd: analyses * measured + distillation, basis: 'measured', samples, perAnalysisUsd: measured }
}
