import { shortSessionId } from '../../core/agents/dsh/short-id.ts'
import { formatCount, formatSpend } from '../../core/base/i18n/format.ts'
import { tokenCount } from '../../core/base/totals.ts'
import { nameOf } from '../../core/operations/views/sentences.ts'
import { attemptFacts } from '../../core/operations/views/usage.ts'
import type { RunItem } from '../../core/records/usage/day-index.ts'
import type { Run } from '../../core/records/usage/files.ts'
import type { T } from '../i18n/words.ts'
import type { Block } from '../render/blocks.ts'
import type { Cell, Grid } from '../render/columns.ts'
import type { Style } from '../render/style.ts'
import { formatTime } from '../render/time.ts'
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
