import { addDays, dayOf, firstOfMonth, zoneName } from '../base/calendar.ts'
import type { Day } from '../base/calendar.ts'
import { addToBucket, byKey, sumOf, sumTotals } from '../base/totals.ts'
import type { Buckets, Totals } from '../base/totals.ts'
import type { Tacit } from '../context/tacit.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { median } from '../records/usage/day-index.ts'
import type { Cell, DayDigest } from '../records/usage/day-index.ts'
import type { Summary } from '../records/usage/files.ts'
import { BREAKDOWNS } from '../records/usage/kinds.ts'
import type { Breakdown, Range } from '../records/usage/kinds.ts'
import { gaugesOf, latestDay } from './limits.ts'
import type { Gauges } from './limits.ts'
import { covers, hasFilter, matchingCells, pageOfRuns } from './runs.ts'
import type { Filters, RunPage, Span } from './runs.ts'
import { readLedger } from './summary.ts'

export interface Period extends Totals {
  /** The median priced analysis call. */
  avgAnalysisUsd: number | null
  cachedInputRate: number | null
  repairUsd: number
  /** `failedUsd` plus `repairUsd`, with a failed repair counted once. */
  failedOrRepairUsd: number
}

interface Sums {
  totals: Period
  by: Record<Breakdown, Buckets>
  /** Some day files of the range have expired, so a breakdown or a filter may cover less than all of it. */
  incomplete: boolean
  /** The calls of the range whose day file has expired. They are never in the breakdown by workspace. */
  expiredCalls: number
}

export type Selection = Sums & Record<'from' | 'to', Day>

export type DayPoint = { day: Day } & Pick<Totals, 'usdKnown' | 'billedCalls'>

export interface UsageQuery extends Filters, Pick<RunPage, 'page' | 'pageSize'> {
  range: Range
  since?: Day | undefined
  until?: Day | undefined
}

export interface UsageReport
  extends
    Record<'today' | 'month' | 'last7' | 'last30' | 'lifetime', Period>,
    Record<'byType' | 'byModel' | 'byProvider' | 'byTrigger', Buckets> {
  trackingSince: number
  zone: string
  /** Every value that the workspace filter can match. */
  workspaces: string[]
  series7: DayPoint[]
  series30: DayPoint[]
  warnings: Gauges
  limits: Gauges
  selected: Selection
  runs: RunPage
}

function periodOf(totals: Totals, cells: readonly Cell[]): Period {
  const { inputTokens, cacheReadTokens } = totals.tokens
  const repairUsd = sumOf(cells, 'repairUsd')
  return {
    ...totals,
    avgAnalysisUsd: median(cells.map((cell) => cell.analysisUsd)),
    cachedInputRate:
      inputTokens + cacheReadTokens > 0 ? cacheReadTokens / (inputTokens + cacheReadTokens) : null,
    repairUsd,
    failedOrRepairUsd: totals.failedUsd + repairUsd - sumOf(cells, 'failedRepairUsd'),
  }
}

function breakdown(cells: readonly Cell[], by: Breakdown): Buckets {
  const buckets: Buckets = {}
  for (const cell of cells) addToBucket(buckets, cell[by], cell.totals)
  return buckets
}

const breakdowns = (cells: readonly Cell[]): Sums['by'] => byKey(BREAKDOWNS, (by) => breakdown(cells, by))

const cellsIn = (digests: readonly DayDigest[], span: Span): Cell[] =>
  digests.flatMap(({ cells }) => cells.filter((cell) => covers(span, cell.day)))

const daysIn = (summary: Summary, span: Span): [Day, Summary['days'][Day]][] =>
  Object.entries(summary.days)
    .filter(([day]) => covers(span, day))
    .toSorted(([a], [b]) => (a < b ? -1 : 1))

/** Totals come from the summary, which outlives the day files. Medians and some breakdowns need the files. */
function periodIn(summary: Summary, digests: readonly DayDigest[], span: Span): Period {
  const buckets = daysIn(summary, span).map(([, bucket]) => bucket)
  return periodOf(span.from || span.to ? sumTotals(buckets) : summary.lifetime, cellsIn(digests, span))
}

function everything(summary: Summary, digests: readonly DayDigest[], span: Span): Sums {
  const [cells, days] = [cellsIn(digests, span), daysIn(summary, span)]
  const totals = periodIn(summary, digests, span)
  const day = Object.fromEntries(days.map(([key, bucket]) => [key, sumTotals([bucket])]))
  const expiredCalls = Math.max(
    0,
    totals.attempts - cells.reduce((sum, cell) => sum + cell.totals.attempts, 0),
  )
  if (!span.from && !span.to) {
    const { byType: type, byModel: model, byProvider: provider, byTrigger: trigger } = summary
    const by = { day, type, model, provider, trigger, workspace: breakdown(cells, 'workspace') }
    return { totals, by, incomplete: false, expiredCalls }
  }
  const type: Buckets = {}
  for (const [, { byType }] of days)
    for (const [key, more] of Object.entries(byType)) addToBucket(type, key, more)
  return { totals, by: { ...breakdowns(cells), day, type }, incomplete: expiredCalls > 0, expiredCalls }
}

function filtered(
  tacit: Tacit,
  digests: readonly DayDigest[],
  span: Span,
  filters: Filters,
): Pick<Sums, 'totals' | 'by'> {
  const cells = digests
    .filter((digest) => cellsIn([digest], span).length > 0)
    .flatMap(({ day }) => matchingCells(tacit, day, filters))
    .filter((cell) => covers(span, cell.day))
  return { totals: periodOf(sumTotals(cells.map((cell) => cell.totals)), cells), by: breakdowns(cells) }
}

/** Zero-filled. Today includes the days up to `latestDay`. */
function series(summary: Summary, today: Day, length: number): DayPoint[] {
  const later = daysIn(summary, { from: today, to: latestDay(today) }).map(([, bucket]) => bucket)
  return Array.from({ length }, (_, index) => {
    const day = addDays(today, index + 1 - length)
    const { usdKnown = 0, billedCalls = 0 } = (day === today ? sumTotals(later) : summary.days[day]) ?? {}
    return { day, usdKnown, billedCalls }
  })
}

export function usageReport(tacit: Tacit, query: UsageQuery): UsageReport {
  const settings = settingsOf(tacit)
  const today = dayOf(tacit.now())
  const { summary, digests } = readLedger(tacit.store)
  const starts = {
    today,
    '7d': addDays(today, -6),
    '30d': addDays(today, -29),
    month: firstOfMonth(today),
    all: undefined,
  }
  const since = (from: Day | undefined): Span => ({ from, to: from && latestDay(today) })
  const over = (range: Range): Period => periodIn(summary, digests, since(starts[range]))

  const span =
    query.since || query.until ? { from: query.since, to: query.until } : since(starts[query.range])
  const last30 = everything(summary, digests, since(starts['30d']))
  const whole =
    query.range === '30d' && !query.since && !query.until ? last30 : everything(summary, digests, span)
  const days = Object.keys(whole.by.day)
  const to = query.until ?? [today, span.from ?? '', ...days].toSorted().at(-1) ?? today
  return {
    trackingSince: summary.trackingSince,
    zone: zoneName(),
    workspaces: [
      ...new Set(digests.flatMap(({ cells }) => cells.map(({ workspace }) => workspace))),
    ].toSorted(),
    today: over('today'),
    month: over('month'),
    last7: over('7d'),
    last30: last30.totals,
    lifetime: over('all'),
    byType: last30.by.type,
    byModel: last30.by.model,
    byProvider: last30.by.provider,
    byTrigger: last30.by.trigger,
    series7: series(summary, today, 7),
    series30: series(summary, today, 30),
    warnings: gaugesOf('Warn', settings, summary, today),
    limits: gaugesOf('Limit', settings, summary, today),
    selected: {
      from: span.from ?? days[0] ?? to,
      to,
      ...whole,
      ...(hasFilter(query) && {
        ...filtered(tacit, digests, span, query),
        incomplete: whole.expiredCalls > 0,
      }),
    },
    runs: pageOfRuns(tacit, digests, span, query),
  }
}
