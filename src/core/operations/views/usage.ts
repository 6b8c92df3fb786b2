import { formatCount, formatRate, formatUsd } from '../../base/i18n/format.ts'
import type { Totals } from '../../base/totals.ts'
import type { Attempt } from '../../records/usage/files.ts'
import type { Breakdown } from '../../records/usage/kinds.ts'
import type { Selection } from '../../usage/report.ts'
import { counted, joined } from './parts.ts'
import type { Fact, T } from './parts.ts'
import { nameOf } from './sentences.ts'

export interface Bucket {
  key: string
  name: string
  totals: Totals
}

/** The rows of a breakdown: days in order, and anything else with the most expensive first. */
export function bucketsOf(t: T, selected: Selection, by: Breakdown): Bucket[] {
  return Object.entries(selected.by[by])
    .toSorted(([a, one], [b, other]) => (by === 'day' ? (a < b ? -1 : 1) : other.usdKnown - one.usdKnown))
    .map(([key, totals]) => ({
      key,
      name: by === 'type' ? nameOf(t, 'run', key) : by === 'trigger' ? nameOf(t, 'trigger', key) : key,
      totals,
    }))
}

/** The calls that a cost leaves out, because their price or their token count is unknown. */
export function unknownCostFacts(t: T, { unpricedCalls, unmeteredCalls }: Totals): Fact[] {
  const fact = (why: 'unpriced' | 'unmetered', calls: number): Fact => [
    t(`usage.${why}`),
    calls > 0 ? t(`usage.${why}.about`, { count: counted(t, 'call', calls) }) : '',
  ]
  return [fact('unpriced', unpricedCalls), fact('unmetered', unmeteredCalls)]
}

/** What stands under a breakdown's table. */
export function selectionFacts(t: T, { totals, incomplete }: Selection): Fact[] {
  const expired: Fact = [t('usage.expired'), incomplete ? t('usage.incomplete') : '']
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
    : t(usage ? 'usage.unpriced' : 'usage.unmetered')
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
