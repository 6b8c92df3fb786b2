import { shortSessionId } from '../../core/base/ids.ts'
import { nameOf } from '../../core/operations/views/sentences.ts'
import { csvOf } from '../cli.ts'
import type { Command } from '../cli.ts'
import { confirm } from '../input.ts'
import { turnNumber } from '../options.ts'
import { formatTime, isoTime } from '../render/format.ts'
import { reportBlock } from '../views/reports.ts'

export const list: Command = async (cli, _args, { limit }) => {
  const { t } = cli
  const answer = await cli.ask('history', { limit })
  const { entries } = answer
  return {
    json: answer,
    text: (screen) =>
      entries.length === 0
        ? screen.text(t('reports.none'))
        : screen.table({
            columns: [
              { title: t('column.time'), shed: 1 },
              { title: t('column.conversation'), min: 12 },
              { title: t('column.turn'), right: true },
              { title: t('by.trigger'), shed: 2 },
              { title: t('column.workspace'), min: 10, cut: true, shed: 3 },
              { title: t('column.prompt'), min: 22, cut: true },
            ],
            rows: entries.map((entry) => [
              formatTime(entry.time),
              shortSessionId(entry.sessionId),
              entry.turn,
              nameOf(t, 'trigger', entry.trigger),
              entry.sessionLabel,
              entry.promptExcerpt || entry.improvedPrompt,
            ]),
          }),
    csv: () =>
      csvOf(
        [
          'time',
          'sessionId',
          'turn',
          'trigger',
          'model',
          'sessionLabel',
          'cwd',
          'promptExcerpt',
          'improvedPrompt',
        ],
        entries.map((entry) => ({ ...entry, time: isoTime(entry.time) })),
      ),
  }
}

/** Without a turn, every report of the conversation. */
export const show: Command = async (cli, [given = '', turn]) => {
  const number = turn === undefined ? undefined : turnNumber(cli.t, turn)
  const sessionId = await cli.sessionId(given)
  if (number !== undefined) {
    const answer = await cli.ask('report', { sessionId, turn: number })
    return { json: answer, text: [reportBlock(cli.t, sessionId, answer.report)] }
  }
  const answer = await cli.ask('reports', { sessionId })
  const reports = Object.values(answer.reports)
  return {
    json: answer,
    text: (screen) =>
      reports.length === 0
        ? screen.text(cli.t('error.unknown-report', { detail: sessionId }))
        : screen.blocks(reports.map((report) => reportBlock(cli.t, sessionId, report))),
  }
}

export const clear: Command = async (cli, _args, options) => {
  await confirm(cli.t, options, cli.t('confirm.reports'))
  const answer = await cli.ask('clear', {})
  return { json: answer, text: cli.t('reports.cleared', { count: answer.removed }) }
}
