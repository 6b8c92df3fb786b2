import { shortSessionId } from '../../core/base/ids.ts'
import type { Backtest } from '../../core/checks/backtest.ts'
import type { Success } from '../../core/operations/table.ts'
import {
  checkFacts,
  describeBacktest,
  describePastMatch,
  describePlan,
  describeTry,
} from '../../core/operations/views/check.ts'
import type { Cli, Command } from '../cli.ts'
import type { T } from '../i18n/words.ts'
import { CONDITION_FLAGS } from '../options.ts'
import type { Options } from '../options.ts'
import { progressBar } from '../output.ts'
import { formatTime } from '../render/format.ts'
import { gridOf, section } from '../render/layout.ts'
import type { Block } from '../render/layout.ts'
import { bold, green, styled, yellow } from '../render/style.ts'
import { spend } from '../spend.ts'
import { undoHint } from '../views/directives.ts'

export function savedBlocks(t: T, { changeId, check, testStopped }: Success<'check-set'>): Block[] {
  if (!changeId) return []
  return [green(t(check ? 'check.saved' : 'check.cleared')), testStopped && yellow(t('check.testStopped'))]
}

export const triedBlock = (t: T, { match }: Success<'check-try'>): Block => styled(describeTry(t, match))

function backtestBlock(t: T, backtest: Backtest): Block {
  const matches = backtest.matches.map((match) => ({ ...match, ...describePastMatch(t, match) }))
  const grid = gridOf(matches, [
    { title: t('column.time'), shed: 2, cell: ({ time }) => formatTime(time) },
    { title: t('column.conversation'), shed: 1, cell: ({ sessionId }) => shortSessionId(sessionId) },
    { title: t('column.turn'), right: true, shed: 1, cell: ({ turn }) => turn },
    { title: t('backtest.match'), min: 18, cell: ({ what }) => what },
    { title: t('backtest.then'), min: 13, cell: ({ outcome }) => styled(outcome) },
  ])
  return section(grid, describeBacktest(t, backtest))
}

/** Undefined if the flags ask for no change. */
async function setCheck(cli: Cli, id: string, options: Options): Promise<Success<'check-set'> | undefined> {
  const { command: commands, path: paths, read, clear } = options
  const given = { ...options, commands, paths, read: read === true ? [] : read }
  const conditions = clear ? null : CONDITION_FLAGS.some((flag) => options[flag]) ? given : undefined
  const state = options.arm ? 'armed' : options.watch ? 'watching' : options.auto && 'auto'
  return conditions === undefined && !state ? undefined : cli.ask('check-set', { id, conditions, state })
}

export const tryCommand = (cli: Cli, id: string, command: string): Promise<Success<'check-try'>> =>
  cli.ask('check-try', { id, command, folder: process.cwd() })

async function replay(cli: Cli, id: string): Promise<Success<'check-backtest'>> {
  const { t } = cli
  const label = t('backtest.reading')
  const bar = progressBar(label)
  cli.onProgress = (progress) => bar.show(label, progress)
  const { plan, ...done } = await cli.ask('check-backtest', { id }).finally(() => bar.end())
  if (!plan) return done
  await cli.confirm(describePlan(t, plan))
  return spend(cli, 'check-backtest', { id, turns: plan.turns })
}

export const check: Command = async (cli, [prefix = ''], options) => {
  const { t } = cli
  const id = await cli.directiveId(prefix)
  const saved = await setCheck(cli, id, options)
  const tried = options.try === undefined ? undefined : await tryCommand(cli, id, options.try)
  const replayed = options.backtest ? await replay(cli, id) : undefined
  const answer = await cli.ask('directive-check', { id })
  return {
    json: { ...saved, ...tried, ...replayed, ...answer },
    text: [
      ...(saved ? savedBlocks(t, saved) : []),
      bold(answer.text),
      answer.check ? { fields: checkFacts(t, answer.check) } : !saved && t('check.howTo', { id }),
      tried && section(triedBlock(t, tried)),
      replayed?.backtest && backtestBlock(t, replayed.backtest),
    ],
    hint: undoHint(t, saved?.changeId),
  }
}
