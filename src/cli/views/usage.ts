import { formatCount, formatRate, formatSpend, formatUsd } from '../../core/base/i18n/format.ts'
import { shortSessionId } from '../../core/base/ids.ts'
import { isOfficial } from '../../core/base/route.ts'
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
import { gridOf } from '../render/layout.ts'
import type { Block, Cell, Columns, Field } from '../render/layout.ts'
import { bold, cyan, red } from '../render/style.ts'
import type { Style } from '../render/style.ts'

export type Usage = Success<'usage'>

const LEVEL_STYLES = { none: undefined, warn: 'yellow', exceeded: 'red' } as const

/** Today and this month, against the limits and the warnings that are on. */
export function spendFields(t: T, usage: Pick<Usage, 'today' | 'month' | 'limits' | 'warnings'>): Field[] {
  return (['today', 'month'] as const).map((period) => {
    const gauge = period === 'today' ? 'daily' : 'monthly'
    const [limit, warning] = [usage.limits[gauge], usage.warnings[gauge]]
    const spent = formatSpend(usage[period])
    return [
      t(`period.${period}`),
      {
        text: limit.limit > 0 ? t('usage.ofLimit', { spent, limit: formatUsd(limit.limit) }) : spent,
        style: LEVEL_STYLES[limit.level],
      },
      explainAssumed(t, limit, usage[period]),
      limit.level === 'exceeded' && red(t('usage.atLimit')),
      warning.level !== 'none' && {
        text: t(`usage.${warning.level}`, { limit: formatUsd(warning.limit) }),
        style: LEVEL_STYLES[warning.level],
      },
    ]
  })
}

/** A row whose `key` is null is the total, which has no bar. */
type Row = Omit<Bucket, 'key'> & { key: string | null }

export function breakdownColumns(t: T, by: Breakdown, buckets: Bucket[]): Columns<Row> {
  const top = Math.max(0, ...buckets.map(({ totals }) => totals.usdKnown))
  const figure = (title: string, shed: number, of: (totals: Totals) => Cell): Columns<Row>[number] => ({
    title,
    shed,
    right: true,
    cell: ({ totals }) => of(totals),
  })
  return [
    { title: t(`by.${by}`), ...(by !== 'day' && { min: 14 }), cell: ({ name }) => name },
    figure(t('column.calls'), 0, ({ attempts }) => attempts),
    figure(t('column.input'), 3, ({ tokens }) => formatCount(inputTokensOf(tokens))),
    figure(t('column.output'), 4, ({ tokens }) => formatCount(tokens.outputTokens)),
    figure(t('column.tokens'), 1, ({ tokens }) => formatCount(tokenCount(tokens))),
    figure(t('column.cost'), 0, formatSpend),
    {
      title: '',
      shed: 2,
      cell: ({ key, totals }) => cyan(key === null ? '' : bar(totals.usdKnown / top, 12)),
    },
  ]
}

export function describePrices(t: T, { source, asOf, ageDays }: Pricing): string {
  const name = nameOf(t, 'priceSource', source)
  return ageDays === null ? name : t('pricing.dated', { name, asOf: asOf.slice(0, 10), days: ageDays })
}

export function totalsFields(t: T, totals: Totals): Field[] {
  const { inputTokens, cacheReadTokens, outputTokens, reasoningTokens } = totals.tokens
  const input = formatCount(inputTokensOf(totals.tokens))
  const rate = formatRate(cacheReadTokens / (inputTokens + cacheReadTokens))
  const [output, reasoning] = [formatCount(outputTokens), formatCount(reasoningTokens)]
  return [
    [t('column.cost'), formatSpend(totals)],
    [t('column.calls'), totals.attempts],
    [t('column.input'), t('usage.input', { tokens: input, rate })],
    [t('column.output'), t('usage.output', { tokens: output, reasoning })],
    ...unknownCostFacts(t, totals),
  ]
}

export const usageTitle = (t: T, { selected: { from, to }, zone }: Usage): string =>
  t('usage.title', { from, to, zone })

export function usageBlocks(t: T, usage: Usage, by: Breakdown): Block[] {
  const { selected, lifetime } = usage
  const buckets = bucketsOf(t, selected, by)
  const rows = [...buckets, { key: null, name: t('total'), totals: selected.totals }]
  const listed = describePrices(t, usage.pricing)
  const hasOthers = Object.keys(selected.by.provider).some((provider) => !isOfficial(provider))
  const prices: Field = [t('field.prices'), hasOthers ? t('pricing.others', { prices: listed }) : listed]
  return [
    bold(usageTitle(t, usage)),
    selected.totals.attempts > 0
      ? { ...gridOf(rows, breakdownColumns(t, by, buckets)), hasTotal: true }
      : `${t(lifetime.attempts > 0 ? 'usage.noneInRange' : 'usage.none')}\n`,
    { fields: [...selectionFacts(t, selected, by), ...spendFields(t, usage), prices] },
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
export function runColumns(t: T, keep: 'id' | 'time'): Columns<RunItem> {
  const byId = keep === 'id'
  const started = (run: RunItem): string => formatTime(run.startedAt).slice(byId ? 0 : 'YYYY-'.length)
  return [
    { title: t('column.run'), shed: byId ? 0 : 8, cell: (run) => run.runId },
    { title: t('column.started'), shed: byId ? 2 : 0, cell: started },
    { title: t('by.type'), min: 9, cell: (run) => nameOf(t, 'run', run.type) },
    { title: t('column.status'), shed: byId ? 0 : 1, cell: (run) => statusCell(t, run.status) },
    { title: t('by.workspace'), min: 10, cut: true, shed: 5, cell: (run) => run.workspace },
    { title: t('by.model'), min: 17, cut: true, shed: 6, cell: (run) => run.model },
    { title: t('column.calls'), right: true, shed: 4, cell: (run) => run.attempts },
    { title: t('column.tokens'), right: true, shed: 3, cell: (run) => formatCount(tokenCount(run.tokens)) },
    { title: t('column.cost'), right: true, cell: formatSpend },
  ]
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
        [t('by.workspace'), run.workspace],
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
