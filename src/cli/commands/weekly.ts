import { oneLine } from '../../core/base/text/plain.ts'
import { weeklyView } from '../../core/operations/views/weekly.ts'
import type { WeeklyView } from '../../core/operations/views/weekly.ts'
import type { Command } from '../command.ts'
import type { T } from '../i18n/words.ts'
import type { Screen } from '../render/screen.ts'
import { styled } from '../render/style.ts'

function forTerminal(screen: Screen, title: string, { rows, lists }: WeeklyView): string[] {
  const { t } = screen
  return [
    ...screen.text(title, 'bold'),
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

function asMarkdown(t: T, title: string, { rows, lists }: WeeklyView): string[] {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`
  return [
    `# ${literal(title)}`,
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
    text: (screen) => (markdown ? asMarkdown(t, title, view) : forTerminal(screen, title, view)),
  }
}
