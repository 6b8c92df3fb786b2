import { oneLine } from '../../core/base/text/plain.ts'
import { sentences } from '../../core/operations/views/parts.ts'
import { describeShortfall, measuresOf } from '../../core/operations/views/trend.ts'
import { retiredList, rulesList, waitingList, weeklyRows } from '../../core/operations/views/weekly.ts'
import { csvOf } from '../cli.ts'
import type { Command } from '../cli.ts'
import { failedWith } from '../errors.ts'
import type { T } from '../i18n/words.ts'
import { VERSION } from '../package.ts'
import { sparkline } from '../render/format.ts'
import { gridOf, section } from '../render/layout.ts'
import type { Grid } from '../render/layout.ts'
import { textOf } from '../render/screen.ts'
import { bold, cyan, dim, styled } from '../render/style.ts'
import { brokenList, listBlock, nextBlock, readStatus, statusBlocks } from '../views/status.ts'
import type { Listed } from '../views/status.ts'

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
    text: trend.enough ? [grid, dim(sentences(t, t('trend.caveat'), t('trend.test')))] : tooFew,
    csv: csvOf(['endedAt', 'n', 'answered', 'correctionRate', 'messyRate', 'tokensPerTurn'], trend.series),
  }
}

/** Escapes text for Markdown, so that it cannot become a link, an image, HTML or a new block. */
const literal = (text: string): string =>
  oneLine(text)
    .replace(/[\\`*_[\]<>|~&#!@$]|^[-+=]|:(?=\/\/)|(?<=www)\./g, '\\$&')
    .replace(/^(\d+)([.)])(?= )/, '$1\\$2')

function asMarkdown(t: T, title: string, lists: Listed[], { columns, rows }: Grid): string {
  const parts = lists.map(({ title: name, empty, items, more: count, command }) => {
    const lines = items.map(({ text, remark, remedy = '' }) =>
      `- ${literal(text)} (${literal(remark)}) ${literal(remedy)}`.trimEnd(),
    )
    if (count > 0) lines.push(`- ${t('more', { count, command })}`)
    return `## ${name}\n\n${lines.join('\n') || empty}`
  })
  const table = [columns.map((column) => column.title), ['---', '---:', '---:', '---'], ...rows]
  const figures = table.map((cells) => `| ${cells.map(textOf).join(' | ')} |`).join('\n')
  return [`# ${literal(title)}`, ...parts, figures].join('\n\n')
}

export const weekly: Command = async (cli, _args, { markdown }) => {
  const { t } = cli
  const answer = await cli.ask('weekly', {})
  const [state, { items }] = [await cli.ask('state', {}), await cli.ask('inbox', {})]
  const title = t('weekly.title', { from: answer.thisWeek.from, to: answer.thisWeek.to, zone: answer.zone })
  const lists = [
    brokenList(t, answer.broken),
    { ...waitingList(t, state, items), command: 'inbox' },
    { ...rulesList(t, state, answer.learned), command: 'directives' },
    { ...retiredList(t, answer), command: 'directives' },
  ]
  const figures = gridOf(weeklyRows(t, answer), [
    { title: '', min: 13, cell: ({ name }) => name },
    { title: t('weekly.this'), right: true, cell: ({ thisWeek }) => thisWeek },
    { title: t('weekly.last'), right: true, cell: ({ lastWeek }) => lastWeek },
    { title: t('weekly.change'), min: 13, cell: ({ change }) => (change ? styled(change) : '') },
  ])
  if (markdown) return { json: answer, text: { verbatim: asMarkdown(t, title, lists, figures) } }
  return { json: answer, text: [bold(title), ...lists.map((list) => listBlock(t, list)), section(figures)] }
}
