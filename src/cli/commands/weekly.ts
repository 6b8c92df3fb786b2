import { formatCount, formatRate, formatSpend } from '../../core/base/i18n/format.ts'
import { oneLine } from '../../core/base/text/plain.ts'
import { describeRecurrence, describeRetirement } from '../../core/operations/views/sentences.ts'
import type { Week, Weekly } from '../../core/review/weekly.ts'
import type { Command } from '../command.ts'
import type { T } from '../i18n/words.ts'
import type { Screen } from '../render/screen.ts'

/** The review as words, before it is laid out for a terminal or as Markdown. */
interface Review {
  title: string
  header: string[]
  rows: string[][]
  lists: { title: string; items: { text: string; remark: string }[] }[]
}

function reviewOf(t: T, { thisWeek, lastWeek, change, learned, retired, comingBack, zone }: Weekly): Review {
  const row = (name: string, figure: (week: Week) => string | number, verdict = ''): string[] => [
    name,
    String(figure(thisWeek)),
    String(figure(lastWeek)),
    verdict,
  ]
  return {
    title: t('weekly.title', { from: thisWeek.from, to: thisWeek.to, zone }),
    header: ['', t('weekly.this'), t('weekly.last'), t('weekly.change')],
    rows: [
      row(t('field.conversations'), (week) => week.conversations),
      row(t('column.turns'), (week) => week.turns),
      row(
        t('column.corrected'),
        (week) => formatRate(week.correctionRate),
        t(`change.${change.corrections}`),
      ),
      row(t('column.messy'), (week) => formatRate(week.messyRate), t(`change.${change.messy}`)),
      row(t('weekly.lost'), (week) => formatCount(week.correctedTokens)),
      row(t('weekly.cost'), (week) => formatSpend(week.cost)),
    ],
    lists: [
      {
        title: t('weekly.learned'),
        items: learned.map(({ text, status, source }) => ({
          text,
          remark: `${t(`status.${status}`)} · ${t(`source.${source}`)}`,
        })),
      },
      {
        title: t('weekly.retired'),
        items: retired.map(({ text, reason }) => ({ text, remark: describeRetirement(t, reason) })),
      },
      {
        title: t('weekly.comingBack'),
        items: comingBack.map((each) => ({ text: each.text, remark: describeRecurrence(t, each) })),
      },
    ],
  }
}

function forTerminal(screen: Screen, { title, header, rows, lists }: Review): string[] {
  return [
    ...screen.text(title, 'bold'),
    ...screen.table({
      columns: header.map((name, index) =>
        index === 1 || index === 2 ? { title: name, right: true } : { title: name, min: 13 },
      ),
      rows,
    }),
    ...lists.flatMap(({ title: name, items }) =>
      screen.section(
        name,
        items.length === 0
          ? screen.item('  ', screen.t('none'), 'dim')
          : items.flatMap(({ text, remark }) => [
              ...screen.item('• ', text),
              ...screen.item('  ', remark, 'dim'),
            ]),
      ),
    ),
  ]
}

/** Nothing in it can become a link, an image, HTML or a block of its own. */
const literal = (text: string): string =>
  oneLine(text)
    .replace(/[\\`*_[\]<>|~&#!@$]|^[-+=]|:(?=\/\/)|(?<=www)\./g, '\\$&')
    .replace(/^(\d+)([.)])(?= )/, '$1\\$2')

function asMarkdown(t: T, { title, header, rows, lists }: Review): string[] {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`
  return [
    `# ${literal(title)}`,
    '',
    ...[header, ['---', '---:', '---:', '---'], ...rows].map(line),
    ...lists.flatMap(({ title: name, items }) => [
      '',
      `## ${name}`,
      '',
      ...(items.length === 0
        ? [t('none')]
        : items.map(({ text, remark }) => `- ${literal(text)} (${literal(remark)})`)),
    ]),
  ]
}

export const weekly: Command = async (cli, _args, { markdown }) => {
  const { t } = cli
  const answer = await cli.ask('weekly', {})
  return {
    json: answer,
    text: (screen) =>
      markdown ? asMarkdown(t, reviewOf(t, answer)) : forTerminal(screen, reviewOf(t, answer)),
  }
}
