import { formatCount, formatSpend, formatUsd } from '../../../core/base/i18n/format.ts'
import { tokenCount, unknownCalls } from '../../../core/base/totals.ts'
import { bucketsOf } from '../../../core/operations/views/usage.ts'
import { BREAKDOWNS, RANGES } from '../../../core/records/usage/kinds.ts'
import type { Range } from '../../../core/records/usage/kinds.ts'
import type { Cli } from '../../cli.ts'
import { clear } from '../../commands/usage.ts'
import type { T } from '../../i18n/words.ts'
import type { Field } from '../../render/layout.ts'
import { bold, yellow } from '../../render/style.ts'
import { breakdownColumns, runBlocks, runColumns, totalsFields, usageTitle } from '../../views/usage.ts'
import type { Usage } from '../../views/usage.ts'
import { after, listOf, perform } from '../page.ts'
import type { Choices, List, Load, Step } from '../page.ts'

const LISTS = ['runs', ...BREAKDOWNS] as const
type Shown = (typeof LISTS)[number]
const PAGE_SIZE = 100

function headFields(t: T, { selected: { totals } }: Usage, range: Range, by: Shown): Field[] {
  const choices = <Value>(all: readonly Value[], now: Value, name: (value: Value) => string): string =>
    all.map((value) => (value === now ? `[${name(value)}]` : name(value))).join(' ')
  const total = t('tui.total', {
    usd: formatSpend(totals),
    calls: totals.attempts,
    tokens: formatCount(tokenCount(totals.tokens)),
    wasted: formatUsd(totals.failedOrRepairUsd),
  })
  const [unpriced, unmetered] = [totals.unpricedCalls, totals.unmeteredCalls - totals.refusedCalls]
  return [
    [t('tui.range'), choices(RANGES, range, (value) => t(`period.${value}`))],
    [t('tui.show'), choices(LISTS, by, (value) => t(value === 'runs' ? 'tui.runs' : `by.${value}`))],
    [t('total'), bold(total), unknownCalls(totals) > 0 && yellow(t('tui.unknown', { unpriced, unmetered }))],
  ]
}

function listFor(cli: Cli, { runs: { items, page, total }, selected, lifetime }: Usage, by: Shown): List {
  const { t } = cli
  const empty = t(lifetime.attempts > 0 ? 'tui.noRuns' : 'usage.none')
  if (by !== 'runs') {
    const buckets = bucketsOf(t, selected, by)
    if (by === 'day') buckets.reverse()
    return listOf({ title: t(`by.${by}`), empty }, buckets, breakdownColumns(t, by, buckets), (bucket) => ({
      id: bucket.key ?? '',
      title: bucket.name,
      detail: () => [{ fields: totalsFields(t, bucket.totals) }],
    }))
  }
  const from = (page - 1) * PAGE_SIZE + 1
  const title =
    total > PAGE_SIZE ? t('tui.runsOf', { from, to: from + items.length - 1, total }) : t('tui.runs')
  return listOf({ title, empty }, items, runColumns(t, 'time'), ({ runId }) => ({
    id: runId,
    title: t('column.run'),
    detail: async () => runBlocks(t, (await cli.ask('usage-run', { runId })).run),
  }))
}

const go = (choices: Choices): Step => ({ choose: { page: 1, ...choices } })

export const usageTab: Load = async (cli, { range = '30d', by = 'runs', page: wanted = 1 }) => {
  const { t } = cli
  const read = (page: number): Promise<Usage> => cli.ask('usage', { range, page, pageSize: PAGE_SIZE })
  let usage = await read(wanted)
  // The runs of a later page may have been cleared since it was chosen.
  if (wanted > 1 && usage.runs.items.length === 0) usage = await read(1)
  const { page, total } = usage.runs
  return {
    head: { title: usageTitle(t, usage), blocks: () => [{ fields: headFields(t, usage, range, by) }] },
    list: listFor(cli, usage, by),
    actions: [
      { key: 'r', label: 'key.range', step: go({ range: after(RANGES, range) }) },
      { key: 'b', label: 'key.breakdown', step: go({ by: after(LISTS, by) }) },
      {
        key: 'n',
        label: 'key.older',
        step: by === 'runs' && page * PAGE_SIZE < total && go({ page: page + 1 }),
      },
      { key: 'p', label: 'key.newer', step: page > 1 && go({ page: page - 1 }) },
      { key: 'D', label: 'key.clear', step: usage.lifetime.attempts > 0 && perform(cli, clear) },
    ],
  }
}
