import { isAbsolute } from 'node:path'
import type { Totals } from '../../core/base/totals.ts'
import type { Success } from '../../core/operations/table.ts'
import { sentences } from '../../core/operations/views/parts.ts'
import { bucketsOf } from '../../core/operations/views/usage.ts'
import { absolutePath } from '../../core/store/workspaces.ts'
import { csvOf } from '../cli.ts'
import type { Cli, Command } from '../cli.ts'
import { misuse } from '../errors.ts'
import type { Options } from '../options.ts'
import { gridOf } from '../render/layout.ts'
import { runBlocks, runColumns, usageBlocks } from '../views/usage.ts'

const COUNTS = ['attempts', 'billedCalls', 'failedCalls', 'unpricedCalls', 'unmeteredCalls'] as const
const TOKENS = [
  'inputTokens',
  'cacheReadTokens',
  'cacheWriteTokens',
  'outputTokens',
  'reasoningTokens',
] as const
const RUN = [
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
const TOTALS = [...COUNTS, ...TOKENS, 'usdKnown', 'failedUsd'] as const

const flattened = (totals: Totals): Record<(typeof TOTALS)[number], number> => ({
  ...totals,
  ...totals.tokens,
  usdKnown: Number(totals.usdKnown.toFixed(9)),
  failedUsd: Number(totals.failedUsd.toFixed(9)),
})

async function query(cli: Cli, options: Options): Promise<Success<'usage'>> {
  const { since, until, workspace, session } = options
  if (since && until && since > until) throw misuse(cli.t('misuse.span'), 'until')
  return cli.ask('usage', {
    ...options,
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
  const rows = bucketsOf(cli.t, usage.selected, by).map((each) => ({
    [by]: each.key,
    ...flattened(each.totals),
  }))
  return { json: usage, text: usageBlocks(cli.t, usage, by), csv: { columns: [by, ...TOTALS], rows } }
}

export const runs: Command = async (cli, _args, options) => {
  const { t } = cli
  const usage = await query(cli, options)
  const { items, page, pageSize, total } = usage.runs
  const pages = Math.ceil(total / pageSize)
  const paging = sentences(t, t('paging', { page, pages, total }), t('runs.zone', { zone: usage.zone }))
  if (options.csv && pages > 1) cli.warn(paging)
  const rows = items.map((item) => ({ ...item, ...flattened(item) }))
  return {
    json: usage,
    text: total === 0 ? t('usage.noneInRange') : gridOf(items, runColumns(t, 'id')),
    hint: total > 0 && (page < pages ? `${paging} ${t('runs.more', { next: page + 1 })}` : paging),
    csv: csvOf(['startedAt', ...RUN, ...TOTALS], rows),
  }
}

export const run: Command = async (cli, [runId = '']) => {
  const answer = await cli.ask('usage-run', { runId })
  return { json: answer, text: runBlocks(cli.t, answer.run) }
}

export const clear: Command = async (cli) => {
  await cli.confirm(sentences(cli.t, cli.t('clearUsage.about'), cli.t('clearUsage.question')))
  const answer = await cli.ask('usage-clear', {})
  return { json: answer, text: cli.t('clearUsage.done') }
}
