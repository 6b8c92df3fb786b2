import { shortSessionId } from '../../core/agents/dsh/short-id.ts'
import { formatCount, formatSpend, formatUsd } from '../../core/base/i18n/format.ts'
import { inputTokensOf, tokenCount } from '../../core/base/totals.ts'
import { nameOf } from '../../core/operations/views/sentences.ts'
import type { RunItem } from '../../core/records/usage/day-index.ts'
import type { Attempt, Run } from '../../core/records/usage/files.ts'
import type { T } from '../i18n/words.ts'
import type { Cell, Grid } from '../render/columns.ts'
import type { Screen } from '../render/screen.ts'
import type { Style } from '../render/style.ts'
import { formatDuration, formatTime } from '../render/time.ts'
import { totalsFields } from './usage.ts'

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

/** The dashboard needs no id to open a run, so there the id goes before the time does. */
export function runsGrid(t: T, runs: RunItem[], keep: 'id' | 'time'): Grid {
  return {
    columns: [
      { title: t('column.run'), ...(keep === 'time' && { shed: 7 }) },
      { title: t('column.started'), ...(keep === 'id' && { shed: 1 }) },
      { title: t('by.type'), min: 12 },
      { title: t('column.status') },
      { title: t('column.workspace'), min: 10, cut: true, shed: 4 },
      { title: t('by.model'), min: 17, cut: true, shed: 5 },
      { title: t('column.calls'), right: true, shed: 3 },
      { title: t('column.tokens'), right: true, shed: 2 },
      { title: t('column.cost'), right: true },
    ],
    rows: runs.map((run) => [
      run.runId,
      formatTime(run.startedAt),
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

function attemptLines(screen: Screen, attempt: Attempt, index: number): string[] {
  const { t } = screen
  const { usage, priced } = attempt
  const outcome = [nameOf(t, 'runStatus', attempt.status), attempt.code].filter(Boolean).join(' ')
  const what = [
    attempt.op,
    outcome,
    formatDuration(attempt.durationMs),
    attempt.model,
    attempt.reasoningEffort,
  ]
  const bill = usage && [
    t('run.tokens', { input: formatCount(inputTokensOf(usage)), output: formatCount(usage.outputTokens) }),
    priced ? `${formatUsd(priced.usd)} (${nameOf(t, 'tier', priced.tier)})` : t('run.unpriced'),
  ]
  const lead = `${index + 1}. `
  return [
    ...screen.item(lead, what.filter(Boolean).join(' · '), STATUS_STYLES[attempt.status]),
    ...(bill ? screen.item(' '.repeat(lead.length), bill.join(' · '), 'dim') : []),
  ]
}

export function runView(screen: Screen, run: Run): string[] {
  const { t } = screen
  const session = shortSessionId(run.sessionId)
  return [
    ...screen.fields([
      [t('column.run'), run.runId],
      [t('by.type'), nameOf(t, 'run', run.type)],
      [t('by.trigger'), nameOf(t, 'trigger', run.trigger)],
      [t('column.status'), statusCell(t, run.status)],
      [t('column.started'), formatTime(run.startedAt)],
      [t('column.conversation'), run.turn === null ? session : t('turnOf', { session, turn: run.turn })],
      [t('column.workspace'), run.workspace],
      [t('by.provider'), run.provider],
      ...totalsFields(t, run.totals),
    ]),
    ...screen.section(
      t('run.attempts'),
      run.attempts.flatMap((attempt, index) => attemptLines(screen, attempt, index)),
    ),
  ]
}
