import { formatCount, formatRate, formatSpend, formatUsd } from '../../core/base/i18n/format.ts'
import { inputTokensOf, tokenCount } from '../../core/base/totals.ts'
import type { Totals } from '../../core/base/totals.ts'
import type { Success } from '../../core/operations/table.ts'
import { nameOf } from '../../core/operations/views/sentences.ts'
import type { Breakdown } from '../../core/records/usage/kinds.ts'
import type { Pricing } from '../../core/usage/pricing.ts'
import type { T } from '../i18n/words.ts'
import { bar } from '../render/charts.ts'
import type { Cell, Grid } from '../render/columns.ts'
import type { Field, Screen } from '../render/screen.ts'

type Usage = Success<'usage'>

const LEVEL_STYLES = { none: undefined, warn: 'yellow', exceeded: 'red' } as const

/** Today and this month, against the limits and the warnings that are on. */
export function spendFields(t: T, usage: Pick<Usage, 'today' | 'month' | 'limits' | 'warnings'>): Field[] {
  return (
    [
      ['today', 'daily'],
      ['month', 'monthly'],
    ] as const
  ).map(([period, gauge]) => {
    const [limit, warning] = [usage.limits[gauge], usage.warnings[gauge]]
    const spent = formatSpend(usage[period])
    return [
      t(`field.${period}`),
      {
        text: limit.limit > 0 ? t('usage.ofLimit', { spent, limit: formatUsd(limit.limit) }) : spent,
        style: LEVEL_STYLES[limit.level],
      },
      limit.level === 'exceeded' && { text: t('usage.atLimit'), style: 'red' },
      warning.level !== 'none' && {
        text: t(`usage.${warning.level}`, { limit: formatUsd(warning.limit) }),
        style: LEVEL_STYLES[warning.level],
      },
    ]
  })
}

/** Days in order, and anything else by what it cost. */
export function bucketsOf({ selected }: Usage, by: Breakdown): [string, Totals][] {
  return Object.entries(selected.by[by]).toSorted(([a, one], [b, other]) =>
    by === 'day' ? (a < b ? -1 : 1) : other.usdKnown - one.usdKnown,
  )
}

export const bucketName = (t: T, by: Breakdown, key: string): string =>
  by === 'type' ? nameOf(t, 'run', key) : by === 'trigger' ? nameOf(t, 'trigger', key) : key

export function breakdownGrid(t: T, by: Breakdown, buckets: [string, Totals][], total?: Totals): Grid {
  const top = Math.max(0, ...buckets.map(([, { usdKnown }]) => usdKnown))
  const cells = (name: string, totals: Totals): Cell[] => [
    name,
    totals.attempts,
    formatCount(inputTokensOf(totals.tokens)),
    formatCount(totals.tokens.outputTokens),
    formatCount(tokenCount(totals.tokens)),
    formatSpend(totals),
  ]
  return {
    columns: [
      { title: t(`by.${by}`), ...(by !== 'day' && { min: 14 }) },
      { title: t('column.calls'), right: true },
      { title: t('column.input'), right: true, shed: 2 },
      { title: t('column.output'), right: true, shed: 3 },
      { title: t('column.tokens'), right: true },
      { title: t('column.cost'), right: true },
      { title: '', shed: 1 },
    ],
    rows: buckets.map(([key, totals]) => [
      ...cells(bucketName(t, by, key), totals),
      { text: bar(totals.usdKnown / top, 12), style: 'cyan' },
    ]),
    total: total && cells(t('total'), total),
  }
}

export function describePrices(t: T, { source, asOf, ageDays }: Pricing): string {
  const name = nameOf(t, 'priceSource', source)
  return ageDays === null ? name : t('pricing.dated', { name, asOf: asOf.slice(0, 10), days: ageDays })
}

export function totalsFields(t: T, totals: Totals): Field[] {
  const { inputTokens, cacheReadTokens, outputTokens, reasoningTokens } = totals.tokens
  return [
    [t('column.cost'), formatSpend(totals)],
    [t('column.calls'), totals.attempts],
    [
      t('column.input'),
      t('usage.input', {
        tokens: formatCount(inputTokensOf(totals.tokens)),
        rate: formatRate(cacheReadTokens / (inputTokens + cacheReadTokens)),
      }),
    ],
    [
      t('column.output'),
      t('usage.output', { tokens: formatCount(outputTokens), reasoning: formatCount(reasoningTokens) }),
    ],
    ...unknownFields(t, totals),
  ]
}

const unknownFields = (t: T, { unpricedCalls, unmeteredCalls }: Totals): Field[] => [
  [
    t('field.unpriced'),
    unpricedCalls > 0 && { text: t('usage.unpriced', { count: unpricedCalls }), style: 'yellow' },
  ],
  [
    t('field.unmetered'),
    unmeteredCalls > 0 && { text: t('usage.unmetered', { count: unmeteredCalls }), style: 'yellow' },
  ],
]

export function selectionFields(t: T, { selected: { totals, incomplete } }: Usage): Field[] {
  if (totals.attempts === 0) return []
  return [
    [t('field.failed'), t('usage.failed', { usd: formatUsd(totals.failedUsd), count: totals.failedCalls })],
    [t('field.repairs'), formatUsd(totals.repairUsd)],
    ...unknownFields(t, totals),
    [t('field.median'), totals.avgAnalysisUsd !== null && formatUsd(totals.avgAnalysisUsd)],
    [t('field.cached'), totals.cachedInputRate !== null && formatRate(totals.cachedInputRate)],
    [t('field.expired'), incomplete && t('usage.incomplete')],
  ]
}

export const usageTitle = (t: T, { selected: { from, to }, zone }: Usage): string =>
  t('usage.title', { from, to, zone })

export function usageView(screen: Screen, usage: Usage, by: Breakdown): string[] {
  const { t } = screen
  const { totals } = usage.selected
  return [
    ...screen.text(usageTitle(t, usage), 'bold'),
    ...(totals.attempts > 0
      ? screen.table(breakdownGrid(t, by, bucketsOf(usage, by), totals))
      : [...screen.text(t(usage.lifetime.attempts > 0 ? 'usage.noneInRange' : 'usage.none')), '']),
    ...screen.fields([
      ...selectionFields(t, usage),
      ...spendFields(t, usage),
      [t('field.prices'), describePrices(t, usage.pricing)],
    ]),
  ]
}
