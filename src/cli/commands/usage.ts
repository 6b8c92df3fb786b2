import { isAbsolute } from 'node:path'
import type { Totals } from '../../core/base/totals.ts'
import type { Success } from '../../core/operations/table.ts'
import { bucketsOf } from '../../core/operations/views/usage.ts'
import { absolutePath } from '../../core/store/workspaces.ts'
import type { Cli, Command, CsvRow } from '../cli.ts'
import { misuse } from '../errors.ts'
import { confirm } from '../input.ts'
import type { Options } from '../options.ts'
import { isoTime } from '../render/format.ts'
import { runBlocks, runsGrid, usageView } from '../views/usage.ts'

const COUNTS = ['attempts', 'billedCalls', 'failedCalls', 'unpricedCalls', 'unmeteredCalls'] as const
const TOKENS = [
  'inputTokens',
  'cacheReadTokens',
  'cacheWriteTokens',
  'outputTokens',
  'reasoningTokens',
] as const
const TOTALS_HEADER = [...COUNTS, ...TOKENS, 'usdKnown', 'failedUsd']

const totalsRow = (totals: Totals): CsvRow => [
  ...COUNTS.map((key) => totals[key]),
  ...TOKENS.map((key) => totals.tokens[key]),
  ...[totals.usdKnown, totals.failedUsd].map((usd) => Number(usd.toFixed(9))),
]

async function query(cli: Cli, options: Options): Promise<Success<'usage'>> {
  const { range, since, until, type, status, model, workspace, session, page, pageSize } = options
  if (since && until && since > until) throw misuse(cli.t('misuse.span'), 'until')
  return cli.ask('usage', {
    range,
    since,
    until,
    type,
    status,
    model,
    page,
    pageSize,
    // Anything that does not look like a path is a workspace's name.
    workspace:
      workspace &&
      (isAbsolute(workspace) || /^[.~]$|^\.\.$|\//.test(workspace) ? absolutePath(workspace) : workspace),
    sessionId: session && (await cli.sessionId(session)),
  })
}

export const totals: Command = async (cli, _args, options) => {
  const { by = 'day' } = options
  const usage = await query(cli, options)
  return {
    json: usage,
    text: (screen) => usageView(screen, usage, by),
    csv: () => [
      [by, ...TOTALS_HEADER],
      ...bucketsOf(cli.t, usage.selected, by).map(({ key, totals: bucket }) => [key, ...totalsRow(bucket)]),
    ],
  }
}

export const runs: Command = async (cli, _args, options) => {
  const { t } = cli
  const usage = await query(cli, options)
  const { items, page, pageSize, total } = usage.runs
  const pages = Math.ceil(total / pageSize)
  const names = [
    'runId',
    'type',
    'trigger',
    'status',
    'workspace',
    'sessionId',
    'turn',
    'provider',
    'model',
  ] as const
  const paging = t('runs.page', { page, pages, total, zone: usage.zone })
  if (options.csv && pages > 1) cli.warn(paging)
  return {
    json: usage,
    text: (screen) =>
      total === 0
        ? screen.text(t('runs.none'))
        : [
            ...(items.length > 0 ? screen.table(runsGrid(t, items, 'id')) : []),
            ...screen.text(page < pages ? `${paging} ${t('runs.more', { next: page + 1 })}` : paging, 'dim'),
          ],
    csv: () => [
      ['startedAt', ...names, ...TOTALS_HEADER],
      ...items.map((item) => [
        isoTime(item.startedAt),
        ...names.map((name) => item[name]),
        ...totalsRow(item),
      ]),
    ],
  }
}

export const run: Command = async (cli, [runId = '']) => {
  const answer = await cli.ask('usage-run', { runId })
  return { json: answer, text: (screen) => screen.blocks(runBlocks(cli.t, answer.run)) }
}

export const clear: Command = async (cli, _args, options) => {
  await confirm(cli.t, options, cli.t('confirm.usage'))
  const answer = await cli.ask('usage-clear', {})
  return { json: answer, text: (screen) => screen.text(cli.t('usage.cleared')) }
}
