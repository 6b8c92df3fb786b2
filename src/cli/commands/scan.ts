import { setFlagsFromString } from 'node:v8'
import { formatCount, formatRate, formatSpend } from '../../core/base/i18n/format.ts'
import type { Tally } from '../../core/evidence/rates.ts'
import type { Success } from '../../core/operations/table.ts'
import { csvOf } from '../cli.ts'
import type { Command } from '../cli.ts'
import type { T } from '../i18n/words.ts'
import { progressBar } from '../output.ts'
import { gridOf } from '../render/layout.ts'
import type { Block, Column, Field } from '../render/layout.ts'
import { dim } from '../render/style.ts'

const SHOWN = 12

type Row = Tally & { by: string; key: string }

const lostUsd = ({ correctedUsd, unpricedCorrected }: Tally): string =>
  formatSpend({ usdKnown: correctedUsd, unpricedCalls: unpricedCorrected })

const tallyBlocks = (t: T, first: Column, rows: Row[], hidden: number): Block[] => [
  gridOf<Row>(rows, [
    { ...first, cell: ({ key }) => key || '–' },
    { title: t('column.turns'), right: true, cell: ({ turns }) => turns },
    { title: t('column.corrected'), right: true, cell: (row) => formatRate(row.correctionRate) },
    { title: t('column.messy'), right: true, cell: (row) => formatRate(row.messyRate) },
    { title: t('column.lostTokens'), right: true, shed: 2, cell: (row) => formatCount(row.correctedTokens) },
    { title: t('column.lostCost'), right: true, shed: 1, cell: lostUsd },
  ]),
  hidden > 0 && dim(t('scan.more', { count: hidden })),
]

function scanBlocks(t: T, scanned: Success<'scan'>, weeks: Row[], workspaces: Row[]): Block[] {
  const { logs, corrected: count, answered: of, correctionRate, zone } = scanned
  const fields: Field[] = [
    [t('field.logs'), t('scan.logs', { found: logs.found, read: logs.read })],
    [t('weekly.conversations'), scanned.conversations],
    [t('column.turns'), scanned.turns],
    [t('column.corrected'), t('scan.corrected', { count, of, rate: formatRate(correctionRate) })],
    [t('column.messy'), `${scanned.messy} (${formatRate(scanned.messyRate)})`],
    [
      t('field.lost'),
      t('scan.lost', { tokens: formatCount(scanned.correctedTokens), usd: lostUsd(scanned) }),
    ],
  ]
  const [week, workspace] = [{ title: t('column.week') }, { title: t('by.workspace'), min: 10 }]
  return [
    { fields },
    {
      title: t('scan.byWeek', { zone }),
      blocks: tallyBlocks(t, week, weeks.slice(-SHOWN), weeks.length - SHOWN),
    },
    {
      title: t('scan.byWorkspace'),
      blocks: tallyBlocks(t, workspace, workspaces.slice(0, SHOWN), workspaces.length - SHOWN),
    },
    dim(t('scan.caveat')),
  ]
}

export const scan: Command = async (cli) => {
  // A scan makes a steady flow of garbage, under which V8 keeps enlarging its young generation. Stopping that
  // halves the peak memory at 5,000 conversations, and costs no time.
  setFlagsFromString('--semi-space-growth-factor=1')
  const { t } = cli
  const bar = progressBar(t('scan.reading'))
  cli.onProgress = (progress) => bar.show(t('scan.reading'), progress)
  const answer = await cli.ask('scan', {}).finally(() => bar.end())
  if ((await cli.ask('installation', {})).sessionDatabase) cli.warn(t('doctor.harness-database'))
  for (const { path, reason } of answer.logs.skipped) cli.warn(t(`past.file.${reason}`, { path }))
  const weeks = answer.weeks.map((each) => ({ ...each, by: 'week', key: each.week }))
  const workspaces = answer.workspaces.map((each) => ({ ...each, by: 'workspace', key: each.label }))
  const counts = ['conversations', 'turns', 'answered', 'corrected', 'messy', 'tokens'] as const
  const lost = ['correctedTokens', 'correctedUsd', 'unpricedCorrected'] as const
  return {
    json: answer,
    text: answer.turns > 0 ? scanBlocks(t, answer, weeks, workspaces) : t('scan.none', { home: cli.home }),
    csv: csvOf<Row>(['by', 'key', ...counts, ...lost], [...weeks, ...workspaces]),
  }
}
