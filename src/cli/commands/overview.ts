import { oneLine } from '../../core/base/text/plain.ts'
import { brokenView } from '../../core/operations/views/broken.ts'
import { withValidity } from '../../core/operations/views/directive.ts'
import { sentences } from '../../core/operations/views/parts.ts'
import { describeShortfall, measuresOf } from '../../core/operations/views/trend.ts'
import { retiredList, rulesList, waitingList, weeklyRows } from '../../core/operations/views/weekly.ts'
import type { ShortList, WeeklyRow } from '../../core/operations/views/weekly.ts'
import type { BrokenRule } from '../../core/review/broken.ts'
import { csvOf } from '../cli.ts'
import type { Command } from '../cli.ts'
import { failedWith } from '../errors.ts'
import type { T } from '../i18n/words.ts'
import { VERSION } from '../package.ts'
import { sparkline } from '../render/format.ts'
import { bullet, gridOf, indented, section } from '../render/layout.ts'
import type { Block } from '../render/layout.ts'
import { bold, cyan, dim, styled } from '../render/style.ts'
import { more } from '../views/inbox.ts'
import { brokenBlocks, nextBlock, readStatus, remedyFor, statusBlocks } from '../views/status.ts'

export const status: Command = async (cli) => {
  const { t } = cli
  const answer = await readStatus(cli)
  return { json: answer, text: [bold(`Tacit ${VERSION}`), ...statusBlocks(t, answer), nextBlock(t, answer)] }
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
  const grid = gridOf(measuresOf(t, trend), [
    { title: '', min: 10, cell: ({ name }) => name },
    { title: t('trend.first', { n: trend.window }), right: true, min: 6, cell: ({ early }) => early },
    { title: t('trend.latest', { n: trend.window }), right: true, min: 6, cell: ({ recent }) => recent },
    { title: t('trend.lately'), shed: 1, cell: ({ series }) => cyan(sparkline(series)) },
  ])
  const tooFew = sentences(t, describeShortfall(t, trend), t('trend.scan'))
  return {
    json: answer,
    text: trend.enough ? [grid, dim(t('trend.caveat'))] : tooFew,
    csv: csvOf(['endedAt', 'n', 'answered', 'correctionRate', 'messyRate', 'tokensPerTurn'], trend.series),
  }
}

interface Review {
  title: string
  broken: BrokenRule[]
  /** `command` lists all of a list's entries. */
  lists: (ShortList & { command: string })[]
  rows: WeeklyRow[]
}

function forTerminal(t: T, { title, broken, lists, rows }: Review): Block[] {
  const none = broken.length === 0 && indented(t('broken.none'), 'dim')
  const figures = gridOf(rows, [
    { title: '', min: 13, cell: ({ name }) => name },
    { title: t('weekly.this'), right: true, cell: ({ thisWeek }) => thisWeek },
    { title: t('weekly.last'), right: true, cell: ({ lastWeek }) => lastWeek },
    { title: t('weekly.change'), min: 13, cell: ({ change }) => (change ? styled(change) : '') },
  ])
  return [
    bold(title),
    { title: t('broken'), blocks: [none, ...broken.flatMap((rule) => brokenBlocks(t, rule))] },
    ...lists.map((list) => ({
      title: list.title,
      blocks: [
        list.items.length === 0 && indented(list.empty, 'dim'),
        ...list.items.flatMap(({ text, remark }) => [bullet(text), indented(remark, 'dim')]),
        more(t, list.more, list.command),
      ],
    })),
    section(figures),
  ]
}

/** Escapes text for Markdown, so that it cannot become a link, an image, HTML or a new block. */
const literal = (text: string): string =>
  oneLine(text)
    .replace(/[\\`*_[\]<>|~&#!@$]|^[-+=]|:(?=\/\/)|(?<=www)\./g, '\\$&')
    .replace(/^(\d+)([.)])(?= )/, '$1\\$2')

function asMarkdown(t: T, { title, broken, lists, rows }: Review): string {
  const item = (text: string, remark: string): string => `- ${literal(text)} (${literal(remark)})`
  const part = (name: string, empty: string, items: string[]): string =>
    `## ${name}\n\n${items.join('\n') || empty}`
  const brokenItems = broken.map(
    (rule) =>
      `${item(withValidity(t, rule), brokenView(t, rule).summary.text)} ${literal(remedyFor(t, rule))}`,
  )
  const table = [
    ['', t('weekly.this'), t('weekly.last'), t('weekly.change')],
    ['---', '---:', '---:', '---'],
    ...rows.map(({ name, thisWeek, lastWeek, change }) => [name, thisWeek, lastWeek, change?.text ?? '']),
  ]
  return [
    `# ${literal(title)}`,
    part(t('broken'), t('broken.none'), brokenItems),
    ...lists.map(({ title: name, empty, items, more: count, command }) =>
      part(name, empty, [
        ...items.map(({ text, remark }) => item(text, remark)),
        ...(count > 0 ? [`- ${t('more', { count, command })}`] : []),
      ]),
    ),
    table.map((cells) => `| ${cells.join(' | ')} |`).join('\n'),
  ].join('\n\n')
}

export const weekly: Command = async (cli, _args, { markdown }) => {
  const { t } = cli
  const answer = await cli.ask('weekly', {})
  const [state, { items }] = [await cli.ask('state', {}), await cli.ask('inbox', {})]
  const review = {
    title: t('weekly.title', { from: answer.thisWeek.from, to: answer.thisWeek.to, zone: answer.zone }),
    broken: answer.broken,
    lists: [
      { ...waitingList(t, state, items), command: 'inbox' },
      { ...rulesList(t, state, answer.learned), command: 'directives' },
      { ...retiredList(t, answer), command: 'directives' },
    ],
    rows: weeklyRows(t, answer),
  }
  return { json: answer, text: markdown ? { verbatim: asMarkdown(t, review) } : forTerminal(t, review) }
}
