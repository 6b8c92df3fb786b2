import { shortSessionId } from '../../core/base/ids.ts'
import type { Success } from '../../core/operations/table.ts'
import { describeMark, describeNoReport } from '../../core/operations/views/privacy.ts'
import { workspaceName } from '../../core/store/workspaces.ts'
import { isMessy } from '../../core/timeline/digest.ts'
import { csvOf } from '../cli.ts'
import type { Cli, Command, Result } from '../cli.ts'
import type { T } from '../i18n/words.ts'
import { turnNumber } from '../options.ts'
import { formatTime, isoTime } from '../render/format.ts'
import type { Grid } from '../render/layout.ts'

export const conversationsGrid = (
  t: T,
  conversations: Success<'conversation-list'>['conversations'],
): Grid => ({
  columns: [
    { title: 'ID', min: 12 },
    { title: t('field.lastTurn'), shed: 1 },
    { title: t('column.workspace'), min: 9, cut: true, shed: 2 },
    { title: t('column.turns'), right: true },
    { title: t('column.prompt'), min: 20, cut: true },
  ],
  rows: conversations.map((each) => [
    shortSessionId(each.sessionId),
    formatTime(each.lastTurnAt),
    workspaceName(each.cwd),
    each.turns,
    each.firstPrompt,
  ]),
})

export const list: Command = async (cli, _args, { limit }) => {
  const { t } = cli
  const answer = await cli.ask('conversation-list', { limit })
  const { conversations } = answer
  return {
    json: answer,
    text: (screen) =>
      conversations.length === 0
        ? screen.text(t('scan.none', { home: cli.home }))
        : screen.table(conversationsGrid(t, conversations)),
    csv: () =>
      csvOf(
        ['sessionId', 'lastTurnAt', 'cwd', 'turns', 'firstPrompt'],
        conversations.map((each) => ({ ...each, lastTurnAt: isoTime(each.lastTurnAt) })),
      ),
  }
}

type Conversation = Success<'conversation'>

function rowsOf({
  turns: all,
  journal,
}: Conversation): (Conversation['turns'][number] & { corrected: boolean | null; marked: boolean })[] {
  return all.map((turn) => {
    const { corrected = null, marked = null } = journal.find((row) => row.turn === turn.turn) ?? {}
    return { ...turn, corrected: corrected === null ? null : corrected === 1, marked: marked !== null }
  })
}

export const turnsGrid = (t: T, conversation: Conversation): Grid => ({
  columns: [
    { title: t('column.turn'), right: true },
    { title: t('column.started'), shed: 2 },
    { title: t('column.corrected') },
    { title: t('column.messy'), shed: 1 },
    { title: t('column.prompt'), min: 22, cut: true },
  ],
  rows: rowsOf(conversation).map((turn) => [
    turn.turn,
    formatTime(turn.startedAt),
    {
      text:
        turn.corrected === null
          ? '–'
          : t(turn.corrected ? 'yes' : 'no') + (turn.marked ? ` ${t('turns.marked')}` : ''),
      style: turn.corrected ? 'yellow' : 'dim',
    },
    isMessy(turn) ? t('yes') : '',
    turn.prompt,
  ]),
})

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
  const rows = rowsOf(answer)
  return {
    json: { ...answer, sessionId },
    text: (screen) => [
      ...screen.text(`${sessionId} · ${workspaceName(answer.cwd)}`, 'bold'),
      ...screen.table(turnsGrid(t, answer)),
      ...remarksOn(t, answer).flatMap((line) => screen.text(line, 'dim')),
    ],
    csv: () =>
      csvOf(
        ['turn', 'startedAt', 'corrected', 'marked', 'messy', 'prompt'],
        rows.map((turn) => ({ ...turn, startedAt: isoTime(turn.startedAt), messy: isMessy(turn) })),
      ),
  }
}

async function say(
  cli: Cli,
  [given = '', turn]: string[],
  corrected: boolean | null,
  note?: string,
): Promise<Result> {
  const number = turn === undefined ? undefined : turnNumber(cli.t, turn)
  const answer = await cli.ask('mark', {
    sessionId: await cli.sessionId(given),
    turn: number,
    corrected,
    note,
  })
  const said = corrected
    ? describeMark(cli.t, answer)
    : cli.t(corrected === null ? 'turns.reset' : 'turns.unmarked', { turn: answer.turn })
  return { json: answer, text: said }
}

export const mark: Command = (cli, args, { note }) => say(cli, args, true, note)

export const unmark: Command = (cli, args, { reset }) => say(cli, args, reset ? null : false)
