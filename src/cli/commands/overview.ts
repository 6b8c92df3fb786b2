import { oneLine } from '../../core/base/text/plain.ts'
import { brokenView } from '../../core/operations/views/broken.ts'
import { sentences } from '../../core/operations/views/parts.ts'
import { describeShortfall, measuresOf } from '../../core/operations/views/trend.ts'
import { weeklyView } from '../../core/operations/views/weekly.ts'
import type { WeeklyView } from '../../core/operations/views/weekly.ts'
import type { BrokenRule } from '../../core/review/broken.ts'
import { csvOf } from '../cli.ts'
import type { Command } from '../cli.ts'
import { failedWith } from '../errors.ts'
import type { T } from '../i18n/words.ts'
import { VERSION } from '../package.ts'
import { isoTime, sparkline } from '../render/format.ts'
import type { Screen } from '../render/screen.ts'
import { styled } from '../render/style.ts'
import { brokenBlocks, nextStep, readStatus, remedyFor, statusBlocks } from '../views/status.ts'

export const status: Command = async (cli) => {
  const { t } = cli
  const answer = await readStatus(cli)
  return {
    json: answer,
    text: (screen) => [
      ...screen.text(`Tacit ${VERSION}`, 'bold'),
      '',
      ...screen.blocks(statusBlocks(t, answer)),
      '',
      // A command to copy stays on one line, however long.
      ...nextStep(t, answer)
        .split('\n')
        .flatMap((line, index) =>
          index === 0 ? screen.item(`${t('next')} `, line, undefined, 'cyan') : [`  ${line}`],
        ),
    ],
  }
}

export const tui: Command = async (cli, _args, { json }) => {
  if (json || !process.stdin.isTTY || !process.stdout.isTTY || process.env['TERM'] === 'dumb')
    throw failedWith('no-terminal', cli.t('tui.noTerminal'), 'tacit status')
  await (await import('../tui/start.tsx')).startDashboard(cli)
  return 0
}

export const stats: Command = async (cli, _args, { window }) => {
  const { t } = cli
  const answer = await cli.ask('stats', { window })
  const { trend } = answer
  return {
    json: answer,
    text: (screen) =>
      trend.enough
        ? [
            ...screen.table({
              columns: [
                { title: '', min: 10 },
                { title: t('trend.first', { n: trend.window }), right: true, min: 6 },
                { title: t('trend.latest', { n: trend.window }), right: true, min: 6 },
                { title: t('trend.lately'), shed: 1 },
              ],
              rows: measuresOf(t, trend).map(({ name, early, recent, series }) => [
                name,
                early,
                recent,
                { text: sparkline(series), style: 'cyan' },
              ]),
            }),
            ...screen.text(t('trend.caveat'), 'dim'),
          ]
        : screen.text(sentences(t, describeShortfall(t, trend), t('trend.scan'))),
    csv: () =>
      csvOf(
        ['endedAt', 'n', 'answered', 'correctionRate', 'messyRate', 'tokensPerTurn'],
        trend.series.map((point) => ({ ...point, endedAt: isoTime(point.endedAt) })),
      ),
  }
}

function forTerminal(
  screen: Screen,
  title: string,
  { rows, lists }: WeeklyView,
  broken: BrokenRule[],
): string[] {
  const { t } = screen
  return [
    ...screen.text(title, 'bold'),
    ...screen.section(
      t('broken'),
      broken.length === 0
        ? screen.item('  ', t('broken.none'), 'dim')
        : screen.blocks(broken.flatMap((rule) => brokenBlocks(t, rule))),
    ),
    '',
    ...screen.table({
      columns: [
        { title: '', min: 13 },
        { title: t('weekly.this'), right: true },
        { title: t('weekly.last'), right: true },
        { title: t('weekly.change'), min: 13 },
      ],
      rows: rows.map(({ name, thisWeek, lastWeek, change }) => [
        name,
        thisWeek,
        lastWeek,
        change ? styled(change) : '',
      ]),
    }),
    ...lists.flatMap(({ title: name, items }) =>
      screen.section(
        name,
        items.length === 0
          ? screen.item('  ', t('weekly.none'), 'dim')
          : items.flatMap(({ text, remark }) => [
              ...screen.item('• ', text),
              ...screen.item('  ', remark, 'dim'),
            ]),
      ),
    ),
  ]
}

/** Escapes text for Markdown, so that it cannot become a link, an image, HTML or a new block. */
const literal = (text: string): string =>
  oneLine(text)
    .replace(/[\\`*_[\]<>|~&#!@$]|^[-+=]|:(?=\/\/)|(?<=www)\./g, '\\$&')
    .replace(/^(\d+)([.)])(?= )/, '$1\\$2')

function asMarkdown(t: T, title: string, { rows, lists }: WeeklyView, broken: BrokenRule[]): string[] {
  const brokenItem = (rule: BrokenRule): string => {
    const { summary, action } = brokenView(t, rule)
    const remedy = t('broken.remedy', { action, command: remedyFor(t, rule) })
    return `- ${literal(rule.text)} (${literal(summary.text)}) ${literal(remedy)}`
  }
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`
  return [
    `# ${literal(title)}`,
    '',
    `## ${t('broken')}`,
    '',
    ...(broken.length === 0 ? [t('broken.none')] : broken.map(brokenItem)),
    '',
    line(['', t('weekly.this'), t('weekly.last'), t('weekly.change')]),
    line(['---', '---:', '---:', '---']),
    ...rows.map(({ name, thisWeek, lastWeek, change }) =>
      line([name, thisWeek, lastWeek, change?.text ?? '']),
    ),
    ...lists.flatMap(({ title: name, items }) => [
      '',
      `## ${name}`,
      '',
      ...(items.length === 0
        ? [t('weekly.none')]
        : items.map(({ text, remark }) => `- ${literal(text)} (${literal(remark)})`)),
    ]),
  ]
}

export const weekly: Command = async (cli, _args, { markdown }) => {
  const { t } = cli
  const answer = await cli.ask('weekly', {})
  const title = t('weekly.title', { from: answer.thisWeek.from, to: answer.thisWeek.to, zone: answer.zone })
  const view = weeklyView(t, answer)
  return {
    json: answer,
    text: (screen) =>
      markdown ? asMarkdown(t, title, view, answer.broken) : forTerminal(screen, title, view, answer.broken),
  }
}
