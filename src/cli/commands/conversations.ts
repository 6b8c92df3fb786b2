import { shortSessionId } from '../../core/base/ids.ts'
import { baseName } from '../../core/base/paths.ts'
import type { Input, Success } from '../../core/operations/table.ts'
import { describeMark, describeNoReport } from '../../core/operations/views/privacy.ts'
import { isMessy } from '../../core/timeline/digest.ts'
import { csvOf } from '../cli.ts'
import type { Cli, Command, Result } from '../cli.ts'
import type { T } from '../i18n/words.ts'
import { turnNumber } from '../options.ts'
import { formatTime } from '../render/format.ts'
import { gridOf } from '../render/layout.ts'
import type { Cell, Columns } from '../render/layout.ts'
import { bold, dim, yellow } from '../render/style.ts'

export const conversationColumns = (t: T): Columns<Success<'conversation-list'>['conversations'][number]> => [
  { title: 'ID', min: 12, cell: ({ sessionId }) => shortSessionId(sessionId) },
  { title: t('field.lastTurn'), shed: 1, cell: ({ lastTurnAt }) => formatTime(lastTurnAt) },
  { title: t('by.workspace'), min: 9, cut: true, shed: 2, cell: ({ cwd }) => baseName(cwd) },
  { title: t('column.turns'), right: true, cell: (each) => each.turns },
  { title: t('column.prompt'), min: 20, cut: true, cell: ({ firstPrompt }) => firstPrompt },
]

export const list: Command = async (cli, _args, { limit }) => {
  const { t, home } = cli
  const answer = await cli.ask('conversation-list', { limit })
  return {
    json: answer,
    text: gridOf(answer.conversations, conversationColumns(t), t('scan.none', { home })),
    csv: csvOf(['sessionId', 'lastTurnAt', 'cwd', 'turns', 'firstPrompt'], answer.conversations),
  }
}

type Conversation = Success<'conversation'>
type TurnRow = Conversation['turns'][number] & { corrected: boolean | null; marked: boolean; messy: boolean }

export const turnRows = ({ turns: all, journal }: Conversation): TurnRow[] =>
  all.map((turn) => {
    const { corrected = null, marked = null } = journal.find((row) => row.turn === turn.turn) ?? {}
    return {
      ...turn,
      corrected: corrected === null ? null : corrected === 1,
      marked: marked !== null,
      messy: isMessy(turn),
    }
  })

function correctedCell(t: T, { corrected, marked }: TurnRow): Cell {
  if (corrected === null) return dim('–')
  const whose = marked ? ` ${t('turns.marked')}` : ''
  return corrected ? yellow(t('yes') + whose) : dim(t('no') + whose)
}

export const turnColumns = (t: T): Columns<TurnRow> => [
  { title: t('column.turn'), right: true, cell: ({ turn }) => turn },
  { title: t('column.started'), shed: 2, cell: ({ startedAt }) => formatTime(startedAt) },
  { title: t('column.corrected'), cell: (row) => correctedCell(t, row) },
  { title: t('column.messy'), shed: 1, cell: ({ messy }) => (messy ? t('yes') : '') },
  { title: t('column.prompt'), min: 22, cut: true, cell: ({ prompt }) => prompt },
]

function remarksOn(
  t: T,
  { turns: all, journal, excluded, forgottenThrough, notes, noReport }: Conversation,
): string[] {
  const unscanned = journal.length === 0 && !excluded && all.some(({ turn }) => turn > forgottenThrough)
  const about = (turn: number, text: string): string => `${t('column.turn')} ${turn} · ${text}`
  return [
    ...(forgottenThrough > 0 ? [t('forgetting.through', { turn: forgottenThrough })] : []),
    ...(unscanned ? [t('turns.unscanned')] : []),
    ...notes.flatMap(({ turn, text }) => (text ? about(turn, `${t('marking.reason')}: ${text}`) : [])),
    // A scan finds many corrections that nobody asked to have analysed.
    ...noReport.flatMap(({ turn, reason }) =>
      reason === 'none' ? [] : about(turn, describeNoReport(t, reason)),
    ),
  ]
}

export const turns: Command = async (cli, [given = 'last']) => {
  const { t } = cli
  const sessionId = await cli.sessionId(given)
  const answer = await cli.ask('conversation', { sessionId })
  const rows = turnRows(answer)
  const title = bold(`${sessionId} · ${baseName(answer.cwd)}`)
  return {
    json: { ...answer, sessionId },
    text: [title, gridOf(rows, turnColumns(t)), ...remarksOn(t, answer).map(dim)],
    csv: csvOf(['turn', 'startedAt', 'corrected', 'marked', 'messy', 'prompt'], rows),
  }
}

export async function markAs(cli: Cli, input: Input<'mark'>): Promise<Result> {
  const answer = await cli.ask('mark', input)
  const text = input.corrected
    ? describeMark(cli.t, answer)
    : cli.t(input.corrected === null ? 'turns.reset' : 'turns.unmarked', { turn: answer.turn })
  return { json: answer, text }
}

const marking =
  (corrected: boolean): Command =>
  async (cli, [given = '', number], { note, reset }) => {
    const turn = number === undefined ? undefined : turnNumber(cli.t, number)
    return markAs(cli, {
      sessionId: await cli.sessionId(given),
      turn,
      corrected: reset ? null : corrected,
      note,
    })
  }

export const mark = marking(true)
export const unmark = marking(false)
