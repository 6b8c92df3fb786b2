import { formatCount, formatRate, formatUsd } from '../../base/i18n/format.ts'
import { totalsOf } from '../../base/totals.ts'
import type { Totals } from '../../base/totals.ts'
import type { Attempt } from '../../records/usage/files.ts'
import { NO_WORKSPACE } from '../../records/usage/kinds.ts'
import type { Breakdown } from '../../records/usage/kinds.ts'
import type { Gauge } from '../../usage/limits.ts'
import type { Selection } from '../../usage/report.ts'
import { counted, joined } from './parts.ts'
import type { Fact, T } from './parts.ts'
import { nameOf } from './sentences.ts'

export interface Bucket {
  key: string
  name: string
  totals: Totals
}

export function bucketName(t: T, by: Breakdown, key: string): string {
  if (by === 'workspace' && key === NO_WORKSPACE) return t('usage.noWorkspace')
  return by === 'type' ? nameOf(t, 'run', key) : by === 'trigger' ? nameOf(t, 'trigger', key) : key
}

/** The rows of a breakdown: days in order, and anything else with the most expensive first. */
export function bucketsOf(t: T, selected: Selection, by: Breakdown): Bucket[] {
  return Object.entries(selected.by[by])
    .toSorted(([a, one], [b, other]) => (by === 'day' ? (a < b ? -1 : 1) : other.usdKnown - one.usdKnown))
    .map(([key, totals]) => ({ key, name: bucketName(t, by, key), totals }))
}

/** The calls that a cost leaves out, and what they count for against the limits. */
export function unknownCostFacts(t: T, totals: Totals): Fact[] {
  const { unpricedCalls, unmeteredCalls, refusedCalls, assumedUsd } = totals
  const fact = (why: 'unpriced' | 'unmetered' | 'refused', calls: number): Fact => [
    t(`usage.${why}`),
    calls > 0 ? t(`usage.${why}.about`, { count: counted(t, 'call', calls) }) : '',
  ]
  return [
    fact('unpriced', unpricedCalls),
    fact('unmetered', unmeteredCalls - refusedCalls),
    [t('usage.assumed'), assumedUsd > 0 ? t('usage.assumed.about', { usd: formatUsd(assumedUsd) }) : ''],
    fact('refused', refusedCalls),
  ]
}

/** Why a limit counts more than a period's cost shows. Empty if the two figures are the same. */
export function explainAssumed(t: T, { limit, spent }: Gauge, { usdKnown, assumedUsd }: Totals): string {
  if (limit === 0 || assumedUsd === 0) return ''
  return t('usage.assumed.part', {
    spent: formatUsd(spent),
    known: formatUsd(usdKnown),
    assumed: formatUsd(assumedUsd),
  })
}

/** What stands under a breakdown's table. */
export function selectionFacts(
  t: T,
  { totals, incomplete, expiredCalls }: Selection,
  by?: Breakdown,
): Fact[] {
  const lacksCalls = incomplete || (by === 'workspace' && expiredCalls > 0)
  const expired: Fact = [t('usage.expired'), lacksCalls ? t('usage.incomplete') : '']
  if (totals.attempts === 0) return [expired]
  return [
    [
      t('usage.failed'),
      t('usage.failed.about', { usd: formatUsd(totals.failedUsd), count: totals.failedCalls }),
    ],
    [t('usage.repairs'), formatUsd(totals.repairUsd)],
    ...unknownCostFacts(t, totals),
    [t('usage.median'), totals.avgAnalysisUsd === null ? '' : formatUsd(totals.avgAnalysisUsd)],
    [t('pricing.cached'), totals.cachedInputRate === null ? '' : formatRate(totals.cachedInputRate)],
    expired,
  ]
}

function unknownCost(t: T, attempt: Attempt): string {
  const { refusedCalls, assumedUsd } = totalsOf(attempt)
  if (refusedCalls > 0) return joined(formatUsd(0), t('usage.refused'))
  return joined(
    t(attempt.usage ? 'usage.unpriced' : 'usage.unmetered'),
    assumedUsd > 0 && t('usage.assumed.call', { usd: formatUsd(assumedUsd) }),
  )
}

/** One call of a run. */
export function attemptFacts(t: T, attempt: Attempt): Fact[] {
  const { op, status, code, durationMs, model, provider, reasoningEffort, usage, priced } = attempt
  const base = op.replace(/-repair$/, '')
  const tokens =
    usage &&
    t('attempt.tokenSplit', {
      input: formatCount(usage.inputTokens),
      cached: formatCount(usage.cacheReadTokens + usage.cacheWriteTokens),
      output: formatCount(usage.outputTokens),
      reasoning: formatCount(usage.reasoningTokens),
    })
  const cost = priced
    ? joined(formatUsd(priced.usd), nameOf(t, 'priceSource', priced.source), nameOf(t, 'tier', priced.tier))
    : unknownCost(t, attempt)
  return [
    [
      t('by.type'),
      joined(
        nameOf(t, 'run', base === 'enrichment' ? 'prompt-enrichment' : base),
        base !== op && t('attempt.repair'),
      ),
    ],
    [
      t('column.status'),
      joined(nameOf(t, 'runStatus', status), code, t('seconds', { n: (durationMs / 1000).toFixed(1) })),
    ],
    [t('by.model'), joined(model, provider, reasoningEffort)],
    [t('column.tokens'), tokens ?? ''],
    [t('column.cost'), cost],
  ]
}
