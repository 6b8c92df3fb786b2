import { shortSessionId } from '../../core/base/ids.ts'
import type { Success } from '../../core/operations/table.ts'
import { counted, sentences } from '../../core/operations/views/parts.ts'
import { reportView } from '../../core/operations/views/report.ts'
import { nameOf } from '../../core/operations/views/sentences.ts'
import type { Report } from '../../core/records/reports/file.ts'
import { csvOf } from '../cli.ts'
import type { Command } from '../cli.ts'
import type { T } from '../i18n/words.ts'
import { turnNumber } from '../options.ts'
import { formatTime } from '../render/format.ts'
import { bullet, gridOf, indented } from '../render/layout.ts'
import type { Block, Columns } from '../render/layout.ts'
import { TONE_STYLES, dim } from '../render/style.ts'

export function reportBlock(t: T, sessionId: string, report: Report): Block {
  const { about, explanation, problems, note, facts } = reportView(t, report, formatTime)
  const found = problems.flatMap(({ kind, severity, what, why }) => [
    bullet(`${kind} (${severity.text})`, TONE_STYLES[severity.tone]),
    indented(what),
    indented(why, 'dim'),
  ])
  return {
    title: t('turnOf', { session: shortSessionId(sessionId), turn: report.turn }),
    blocks: [
      dim(about),
      { title: t('improve.before'), blocks: [indented(report.promptExcerpt)] },
      { title: t('improve.after'), blocks: [indented(report.improvedPrompt, 'green')] },
      { title: t('report.problems'), blocks: [...found, indented(note)] },
      ...facts.map(([title, value]) => ({ title, blocks: [indented(value)] })),
      { title: t('report.explanation'), blocks: [indented(explanation)] },
    ],
  }
}

export const reportColumns = (t: T): Columns<Success<'history'>['entries'][number]> => [
  { title: t('column.time'), shed: 1, cell: ({ time }) => formatTime(time) },
  { title: t('column.conversation'), min: 12, cell: ({ sessionId }) => shortSessionId(sessionId) },
  { title: t('column.turn'), right: true, cell: ({ turn }) => turn },
  { title: t('by.trigger'), shed: 2, cell: ({ trigger }) => nameOf(t, 'trigger', trigger) },
  { title: t('by.workspace'), min: 10, cut: true, shed: 3, cell: ({ sessionLabel }) => sessionLabel },
  {
    title: t('column.prompt'),
    min: 22,
    cut: true,
    cell: (each) => each.promptExcerpt || each.improvedPrompt,
  },
]

export const list: Command = async (cli, _args, { limit }) => {
  const answer = await cli.ask('history', { limit })
  const texts = ['sessionLabel', 'cwd', 'promptExcerpt', 'improvedPrompt'] as const
  return {
    json: answer,
    text: gridOf(answer.entries, reportColumns(cli.t), cli.t('reports.none')),
    csv: csvOf(['time', 'sessionId', 'turn', 'trigger', 'model', ...texts], answer.entries),
  }
}

/** Without a turn, every report of the conversation. */
export const show: Command = async (cli, [given = '', turn]) => {
  const number = turn === undefined ? undefined : turnNumber(cli.t, turn)
  const sessionId = await cli.sessionId(given)
  if (number !== undefined) {
    const answer = await cli.ask('report', { sessionId, turn: number })
    return { json: answer, text: reportBlock(cli.t, sessionId, answer.report) }
  }
  const answer = await cli.ask('reports', { sessionId })
  const blocks = Object.values(answer.reports).map((report) => reportBlock(cli.t, sessionId, report))
  return {
    json: answer,
    text: blocks.length > 0 ? blocks : cli.t('error.unknown-report', { detail: sessionId }),
  }
}

export const clear: Command = async (cli) => {
  const { t } = cli
  await cli.confirm(sentences(t, t('clearReports.about'), t('clearReports.question')))
  const answer = await cli.ask('clear', {})
  return { json: answer, text: t('clearReports.done', { count: counted(t, 'report', answer.removed) }) }
}
