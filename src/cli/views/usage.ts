import { formatCount, formatRate, formatSpend, formatUsd } from '../../core/base/i18n/format.ts'
import { shortSessionId } from '../../core/base/ids.ts'
import { inputTokensOf, tokenCount } from '../../core/base/totals.ts'
import type { Totals } from '../../core/base/totals.ts'
import type { Success } from '../../core/operations/table.ts'
import { nameOf } from '../../core/operations/views/sentences.ts'
import {
  attemptFacts,
  bucketsOf,
  explainAssumed,
  selectionFacts,
  unknownCostFacts,
} from '../../core/operations/views/usage.ts'
import type { Bucket } from '../../core/operations/views/usage.ts'
import type { RunItem } from '../../core/records/usage/day-index.ts'
import type { Run } from '../../core/records/usage/files.ts'
import type { Breakdown } from '../../core/records/usage/kinds.ts'
import type { Pricing } from '../../core/usage/pricing.ts'
import type { T } from '../i18n/words.ts'
import { bar, formatTime } from '../render/format.ts'
import type { Block, Cell, Field, Grid } from '../render/layout.ts'
import type { Screen } from '../render/screen.ts'
import type { Style } from '../render/style.ts'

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
      t(`period.${period}`),
      {
        text: limit.limit > 0 ? t('usage.ofLimit', { spent, limit: formatUsd(limit.limit) }) : spent,
        style: LEVEL_STYLES[limit.level],
      },
      explainAssumed(t, limit, usage[period]),
      limit.level === 'exceeded' && { text: t('usage.atLimit'), style: 'red' },
      warning.level !== 'none' && {
        text: t(`usage.${warning.level}`, { limit: formatUsd(warning.limit) }),
        style: LEVEL_STYLES[warning.level],
      },
    ]
  })
}

export function breakdownGrid(t: T, by: Breakdown, buckets: Bucket[], total?: Totals): Grid {
  const top = Math.max(0, ...buckets.map(({ totals }) => totals.usdKnown))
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
      { title: t('column.input'), right: true, shed: 3 },
      { title: t('column.output'), right: true, shed: 4 },
      { title: t('column.tokens'), right: true, shed: 1 },
      { title: t('column.cost'), right: true },
      { title: '', shed: 2 },
    ],
    rows: buckets.map(({ name, totals }) => [
      ...cells(name, totals),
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
    ...unknownCostFacts(t, totals),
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
      ? screen.table(breakdownGrid(t, by, bucketsOf(t, usage.selected, by), totals))
      : [...screen.text(t(usage.lifetime.attempts > 0 ? 'usage.noneInRange' : 'usage.none')), '']),
    ...screen.fields([
      ...selectionFacts(t, usage.selected, by),
      ...spendFields(t, usage),
      [t('field.prices'), describePrices(t, usage.pricing)],
    ]),
  ]
}

const STATUS_STYLES: Record<string, Style> = {
  failed: 'red',
  partial: 'yellow',
  unmetered: 'yellow',
  running: 'cyan',
}

const statusCell = (t: T, status: string): Cell => ({
  text: nameOf(t, 'runStatus', status),
  style: STATUS_STYLES[status],
})

/** `keep` names the column that a narrow terminal keeps: a command needs the id, and the dashboard does not. */
export function runsGrid(t: T, runs: RunItem[], keep: 'id' | 'time'): Grid {
  return {
    columns: [
      { title: t('column.run'), ...(keep === 'time' && { shed: 8 }) },
      { title: t('column.started'), ...(keep === 'id' && { shed: 2 }) },
      { title: t('by.type'), min: 9 },
      { title: t('column.status'), ...(keep === 'time' && { shed: 1 }) },
      { title: t('column.workspace'), min: 10, cut: true, shed: 5 },
      { title: t('by.model'), min: 17, cut: true, shed: 6 },
      { title: t('column.calls'), right: true, shed: 4 },
      { title: t('column.tokens'), right: true, shed: 3 },
      { title: t('column.cost'), right: true },
    ],
    rows: runs.map((run) => [
      run.runId,
      formatTime(run.startedAt).slice(keep === 'time' ? 'YYYY-'.length : 0),
      nameOf(t, 'run', run.type),
      statusCell(t, run.status),
      run.workspace,
      run.model,
      run.attempts,
      formatCount(tokenCount(run.tokens)),
      formatSpend(run),
    ]),
  }
}

export function runBlocks(t: T, run: Run): Block[] {
  const session = shortSessionId(run.sessionId)
  return [
    {
      fields: [
        [t('column.run'), run.runId],
        [t('by.type'), nameOf(t, 'run', run.type)],
        [t('by.trigger'), nameOf(t, 'trigger', run.trigger)],
        [t('column.status'), statusCell(t, run.status)],
        [t('column.started'), formatTime(run.startedAt)],
        [t('column.conversation'), run.turn === null ? session : t('turnOf', { session, turn: run.turn })],
        [t('column.workspace'), run.workspace],
        [t('by.provider'), run.provider],
        ...totalsFields(t, run.totals),
      ],
    },
    ...run.attempts.map((attempt, index) => ({
      title: t('attempt', { n: index + 1 }),
      blocks: [{ fields: attemptFacts(t, attempt) }],
    })),
  ]
}
