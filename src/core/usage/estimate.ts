import { addDays, dayOf } from '../base/calendar.ts'
import { USUAL_ROUTE } from '../base/route.ts'
import type { Route } from '../base/route.ts'
import type { Rates } from '../base/settings.ts'
import { zeroTokens } from '../base/totals.ts'
import type { Tacit } from '../context/tacit.ts'
import { readJsonFact, writeFact } from '../records/facts.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { dayDigests, listDays, median } from '../records/usage/day-index.ts'
import type { Transaction } from '../store/store.ts'
import { ASSUMED_RATES } from './price-cards.ts'
import { costOf, quoteFor, ratesFor, worstCostOf } from './pricing.ts'
import type { Quote } from './pricing.ts'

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
const WORST_ANALYSIS = [5000, 4500] as const

/** The route of the latest turn, or call on its model. The table's rates are kept with it, so that showing a status never loads the table. */
interface LastRoute extends Route {
  at: number
  listed: Rates | undefined
}

function lastRoute({ store }: Tacit): LastRoute {
  const stored = store.attempt(() => readJsonFact<LastRoute>(store, 'lastRoute'))
  return stored ?? { ...USUAL_ROUTE, at: 0, listed: undefined }
}

export function noteRoute(
  tacit: Tacit,
  tx: Transaction,
  route: Route,
  at: number,
  quote: Quote | null,
): void {
  const { provider, model } = route
  const last = lastRoute(tacit)
  if (!model || (at < last.at && last.at <= tacit.now())) return
  const listed = quote?.source === 'table' ? quote.rates : undefined
  writeFact(tx, 'lastRoute', JSON.stringify({ provider, model, at, listed } satisfies LastRoute))
}

/** The model that the next call is expected to use, and its price if one is known. */
export function nextModel(tacit: Tacit): { model: string; rates: Rates | undefined } {
  const { model, prices } = settingsOf(tacit)
  const last = lastRoute(tacit)
  const follows = model === 'session'
  const route = follows ? last : { provider: last.provider, model }
  const quote = quoteFor(prices, tacit.prices, route, tacit.now(), () => (follows ? last.listed : undefined))
  return { model: route.model, rates: quote?.rates }
}

export const worstAnalysisUsd = (tacit: Tacit): number =>
  worstCostOf(...WORST_ANALYSIS, nextModel(tacit).rates ?? ASSUMED_RATES)

/** What a number of analyses would cost, with one distillation after them if asked for. Makes no call. */
export function estimateFor(tacit: Tacit, analyses: number, withDistillation: boolean): Estimate {
  const { store } = tacit
  const from = addDays(dayOf(tacit.now()), -29)
  const cells = dayDigests(store, listDays(store, from)).flatMap((digest) => digest.cells)
  const samples = cells.reduce((count, cell) => count + cell.analysisUsd.length, 0)
  const { model, rates = ASSUMED_RATES } = nextModel(tacit)
  const typicalUsd = costOf(TYPICAL_ANALYSIS, rates)
  // Calls to a model other than the current one are scaled by the ratio of the two prices.
  const medianOf = (key: 'analysisUsd' | 'distillationUsd'): number | null =>
    median(
      cells.map((cell) => {
        const then = cell.model === model ? rates : ratesFor(tacit, cell)
        const scale = then === rates ? 1 : typicalUsd / costOf(TYPICAL_ANALYSIS, then)
        return Number.isFinite(scale) ? cell[key].map((usd) => usd * scale) : []
      }),
    )
  const measured = samples >= MIN_SAMPLES ? medianOf('analysisUsd') : null
  if (measured === null)
    return { usd: analyses * typicalUsd, basis: 'doc', samples, perAnalysisUsd: typicalUsd }
  const distillation = withDistillation && analyses > 0 ? (medianOf('distillationUsd') ?? 0) : 0
  return { usd: analyses * measured + distillation, basis: 'measured', samples, perAnalysisUsd: measured }
}
