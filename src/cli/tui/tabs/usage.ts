import { formatCount, formatSpend, formatUsd } from '../../../core/base/i18n/format.ts'
import { tokenCount, unknownCalls } from '../../../core/base/totals.ts'
import type { Success } from '../../../core/operations/table.ts'
import { bucketsOf } from '../../../core/operations/views/usage.ts'
import { BREAKDOWNS, RANGES } from '../../../core/records/usage/kinds.ts'
import type { Breakdown, Range } from '../../../core/records/usage/kinds.ts'
import type { Cli } from '../../cli.ts'
import type { T } from '../../i18n/words.ts'
import type { Field } from '../../render/layout.ts'
import { breakdownGrid, runBlocks, runsGrid, totalsFields, usageTitle } from '../../views/usage.ts'
import { after } from '../page.ts'
import type { Action, Choices, List, Step, Tab } from '../page.ts'

type Usage = Success<'usage'>

const LISTS = ['runs', ...BREAKDOWNS] as const
const PAGE_SIZE = 100
const BESIDE_FROM = 120

function headFields(
  t: T,
  { selected: { totals } }: Usage,
  range: Range,
  by: (typeof LISTS)[number],
): Field[] {
  const choices = (all: readonly string[], now: string, name: (value: string) => string = String): string =>
    all.map((value) => (value === now ? `[${name(value)}]` : name(value))).join(' ')
  return [
    [t('tui.range'), choices(RANGES, range, (value) => t(`range.${value as Range}`))],
    [
      t('tui.show'),
      choices(LISTS, by, (value) => (value === 'runs' ? t('tui.runs') : t(`by.${value as Breakdown}`))),
    ],
    [
      t('total'),
      {
        text: t('tui.total', {
          usd: formatSpend(totals),
          calls: totals.attempts,
          tokens: formatCount(tokenCount(totals.tokens)),
          wasted: formatUsd(totals.failedOrRepairUsd),
        }),
        style: 'bold',
      },
      unknownCalls(totals) > 0 && {
        text: t('tui.unknown', {
          unpriced: totals.unpricedCalls,
          unmetered: totals.unmeteredCalls - totals.refusedCalls,
        }),
        style: 'yellow',
      },
    ],
  ]
}

function runList(cli: Cli, { runs: { items, page, total } }: Usage): Omit<List, 'empty' | 'besideFrom'> {
  const { t } = cli
  const from = (page - 1) * PAGE_SIZE + 1
  return {
    title: total > PAGE_SIZE ? t('tui.runsOf', { from, to: from + items.length - 1, total }) : t('tui.runs'),
    grid: runsGrid(t, items, 'time'),
    items: items.map(({ runId }) => ({
      id: runId,
      title: t('column.run'),
      async detail() {
        const { run } = await cli.ask('usage-run', { runId })
        return runBlocks(t, run)
      },
    })),
  }
}

function breakdownList({ t }: Cli, usage: Usage, by: Breakdown): Omit<List, 'empty' | 'besideFrom'> {
  const buckets =
    by === 'day' ? bucketsOf(t, usage.selected, by).toReversed() : bucketsOf(t, usage.selected, by)
  return {
    title: t(`by.${by}`),
    grid: breakdownGrid(t, by, buckets),
    items: buckets.map(({ key, name, totals }) => ({
      id: key,
      title: name,
      detail: () => [{ fields: totalsFields(t, totals) }],
    })),
  }
}

const go = (choices: Choices): Step => ({ choose: { page: 1, ...choices } })

export const usageTab: Tab = {
  name: 'card.usage',
  async load(cli, { range = '30d', by = 'runs', page: wanted = 1 }) {
    const { t } = cli
    const read = (page: number): Promise<Usage> => cli.ask('usage', { range, page, pageSize: PAGE_SIZE })
    let usage = await read(wanted)
    // The runs of a later page may have been cleared since it was chosen.
    if (wanted > 1 && usage.runs.items.length === 0) usage = await read(1)
    const { page } = usage.runs
    const clear = async (): Promise<string> => {
      await cli.ask('usage-clear', {})
      return t('usage.cleared')
    }
    const used = usage.lifetime.attempts > 0
    const actions: Action[] = [
      { key: 'r', label: 'key.range', step: go({ range: after(RANGES, range) }) },
      { key: 'b', label: 'key.breakdown', step: go({ by: after(LISTS, by) }) },
      {
        key: 'n',
        label: 'key.older',
        step: by === 'runs' && page * PAGE_SIZE < usage.runs.total ? go({ page: page + 1 }) : undefined,
      },
      { key: 'p', label: 'key.newer', step: page > 1 ? go({ page: page - 1 }) : undefined },
      {
        key: 'D',
        label: 'key.clear',
        step: used ? { confirm: t('confirm.usage'), run: clear } : undefined,
      },
    ]
    return {
      head: { title: usageTitle(t, usage), blocks: () => [{ fields: headFields(t, usage, range, by) }] },
      list: {
        ...(by === 'runs' ? runList(cli, usage) : breakdownList(cli, usage, by)),
        besideFrom: BESIDE_FROM,
        empty: t(used ? 'tui.noRuns' : 'usage.none'),
      },
      actions,
    }
  },
}
