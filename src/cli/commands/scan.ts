import { setFlagsFromString } from 'node:v8'
import { formatCount, formatRate, formatSpend } from '../../core/base/i18n/format.ts'
import type { Tally } from '../../core/evidence/rates.ts'
import type { Success } from '../../core/operations/table.ts'
import { csvOf } from '../cli.ts'
import type { Command } from '../cli.ts'
import { progressBar } from '../output.ts'
import type { Column } from '../render/layout.ts'
import type { Screen } from '../render/screen.ts'

const SHOWN = 12

const lostUsd = ({ correctedUsd, unpricedCorrected }: Tally): string =>
  formatSpend({ usdKnown: correctedUsd, unpricedCalls: unpricedCorrected })

function tallyTable(screen: Screen, first: Column, rows: [string, Tally][], hidden: number): string[] {
  const { t } = screen
  const table = screen.table({
    columns: [
      first,
      { title: t('column.turns'), right: true },
      { title: t('column.corrected'), right: true },
      { title: t('column.messy'), right: true },
      { title: t('column.lostTokens'), right: true, shed: 2 },
      { title: t('column.lostCost'), right: true, shed: 1 },
    ],
    rows: rows.map(([name, tally]) => [
      name,
      tally.turns,
      formatRate(tally.correctionRate),
      formatRate(tally.messyRate),
      formatCount(tally.correctedTokens),
      lostUsd(tally),
    ]),
  })
  return hidden > 0 ? [...table, ...screen.text(t('scan.more', { count: hidden }), 'dim')] : table
}

function scanView(screen: Screen, scanned: Success<'scan'>, home: string): string[] {
  const { t } = screen
  const { weeks, workspaces, logs } = scanned
  if (scanned.turns === 0) return screen.text(t('scan.none', { home }))
  return [
    ...screen.fields([
      [t('field.logs'), t('scan.logs', { found: logs.found, read: logs.read })],
      [t('field.conversations'), scanned.conversations],
      [t('column.turns'), scanned.turns],
      [
        t('column.corrected'),
        t('scan.corrected', {
          count: scanned.corrected,
          of: scanned.answered,
          rate: formatRate(scanned.correctionRate),
        }),
      ],
      [t('column.messy'), `${scanned.messy} (${formatRate(scanned.messyRate)})`],
      [
        t('field.lost'),
        t('scan.lost', { tokens: formatCount(scanned.correctedTokens), usd: lostUsd(scanned) }),
      ],
    ]),
    ...screen.section(
      t('scan.byWeek', { zone: scanned.zone }),
      tallyTable(
        screen,
        { title: t('column.week') },
        weeks.slice(-SHOWN).map((each) => [each.week, each]),
        weeks.length - SHOWN,
      ),
    ),
    ...screen.section(
      t('scan.byWorkspace'),
      tallyTable(
        screen,
        { title: t('column.workspace'), min: 10 },
        workspaces.slice(0, SHOWN).map((each) => [each.label || '–', each]),
        workspaces.length - SHOWN,
      ),
    ),
    ...screen.text(t('scan.caveat'), 'dim'),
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
  for (const { path, reason } of answer.logs.skipped) cli.warn(t(`scan.${reason}`, { path }))
  const names = [
    'conversations',
    'turns',
    'answered',
    'corrected',
    'messy',
    'tokens',
    'correctedTokens',
    'correctedUsd',
    'unpricedCorrected',
  ] as const
  return {
    json: answer,
    text: (screen) => scanView(screen, answer, cli.home),
    csv: () =>
      csvOf<Tally & { by: string; key: string }>(
        ['by', 'key', ...names],
        [
          ...answer.weeks.map((each) => ({ ...each, by: 'week', key: each.week })),
          ...answer.workspaces.map((each) => ({ ...each, by: 'workspace', key: each.label })),
        ],
      ),
  }
}
