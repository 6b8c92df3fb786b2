import { formatUsd } from '../../core/base/i18n/format.ts'
import { shortSessionId } from '../../core/base/ids.ts'
import type { Success } from '../../core/operations/table.ts'
import {
  checkFacts,
  describeBacktest,
  describePastMatch,
  describeTry,
} from '../../core/operations/views/check.ts'
import { counted, sentences } from '../../core/operations/views/parts.ts'
import type { Cli, Command } from '../cli.ts'
import type { T } from '../i18n/words.ts'
import { confirm } from '../input.ts'
import { CONDITION_FLAGS } from '../options.ts'
import type { Options } from '../options.ts'
import { progressBar } from '../output.ts'
import { formatTime } from '../render/format.ts'
import type { Block } from '../render/layout.ts'
import type { Screen } from '../render/screen.ts'
import { styled } from '../render/style.ts'
import { spend } from '../spend.ts'

export function savedBlocks(t: T, { changeId, check, testStopped }: Success<'check-set'>): Block[] {
  if (!changeId) return []
  return [
    {
      text: sentences(t, t(check ? 'check.saved' : 'check.cleared'), t('check.undo', { id: changeId })),
      style: 'green',
    },
    { text: testStopped ? t('check.testStopped') : undefined, style: 'yellow' },
  ]
}

export function checkBlocks(t: T, { text, check }: Success<'directive-check'>): Block[] {
  return [{ text, style: 'bold' }, { fields: check ? checkFacts(t, check) : [] }]
}

export const triedBlock = (t: T, { match }: Success<'check-try'>): Block => styled(describeTry(t, match))

export function backtestLines(screen: Screen, { backtest }: Success<'check-backtest'>): string[] {
  const { t } = screen
  const table = screen.table({
    columns: [
      { title: t('column.time'), shed: 2 },
      { title: t('column.conversation'), shed: 1 },
      { title: t('column.turn'), right: true, shed: 1 },
      { title: t('backtest.match'), min: 18 },
      { title: t('backtest.then'), min: 13 },
    ],
    rows: backtest.matches.map((match) => {
      const { what, outcome } = describePastMatch(t, match)
      return [formatTime(match.time), shortSessionId(match.sessionId), match.turn, what, styled(outcome)]
    }),
  })
  return [...(backtest.matches.length > 0 ? table : []), ...screen.text(describeBacktest(t, backtest))]
}

/** Undefined if the flags ask for no change. */
export async function setCheck(
  cli: Cli,
  id: string,
  options: Options,
): Promise<Success<'check-set'> | undefined> {
  const { command: commands, path: paths, read, clear } = options
  const given = { ...options, commands, paths, read: read === true ? [] : read }
  const conditions = clear ? null : CONDITION_FLAGS.some((flag) => options[flag]) ? given : undefined
  const state = options.arm ? 'armed' : options.watch ? 'watching' : options.auto && 'auto'
  return conditions === undefined && !state ? undefined : cli.ask('check-set', { id, conditions, state })
}

export const tryCommand = (cli: Cli, id: string, command: string): Promise<Success<'check-try'>> =>
  cli.ask('check-try', { id, command, folder: process.cwd() })

async function replay(cli: Cli, id: string, options: Options): Promise<Success<'check-backtest'>> {
  const { t } = cli
  if ((await cli.ask('directive-check', { id })).check?.judge) {
    const { turns, usd } = await cli.ask('check-backtest-preview', { id })
    if (turns === 0) return cli.ask('check-backtest', { id, turns })
    await confirm(t, options, t('judged.backtest', { turns: counted(t, 'turn', turns), usd: formatUsd(usd) }))
    return spend(cli, 'check-backtest', { id, turns })
  }
  const label = t('backtest.reading')
  const bar = progressBar(label)
  cli.onProgress = (progress) => bar.show(label, progress)
  return cli.ask('check-backtest', { id }).finally(() => bar.end())
}

export const check: Command = async (cli, [prefix = ''], options) => {
  const { t } = cli
  const id = await cli.directiveId(prefix)
  const saved = await setCheck(cli, id, options)
  const tried = options.try === undefined ? undefined : await tryCommand(cli, id, options.try)
  const replayed = options.backtest && (await replay(cli, id, options))
  const answer = await cli.ask('directive-check', { id })
  return {
    json: { ...saved, ...tried, ...replayed, ...answer },
    text: (screen) => [
      ...screen.blocks([
        ...(saved ? savedBlocks(t, saved) : []),
        ...checkBlocks(t, answer),
        { text: answer.check || saved ? undefined : t('check.howTo', { id }) },
        { blocks: tried ? [triedBlock(t, tried)] : [] },
      ]),
      ...(replayed ? ['', ...backtestLines(screen, replayed)] : []),
    ],
  }
}
