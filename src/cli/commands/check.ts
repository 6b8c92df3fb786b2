import type { Success } from '../../core/operations/table.ts'
import type { Cli } from '../cli.ts'
import type { Command, Options } from '../command.ts'
import { progressBar } from '../progress.ts'
import { backtestLines, checkBlocks, savedBlocks, triedBlock } from '../views/check.ts'

/** Undefined if the flags ask for no change. */
export async function setCheck(
  cli: Cli,
  id: string,
  options: Options,
): Promise<Success<'check-set'> | undefined> {
  const { command: commands, path: paths, text, in: inside, after, run, clear } = options
  const given = { commands, paths, text, in: inside, after, run }
  const conditions = clear ? null : Object.values(given).some(Boolean) ? given : undefined
  const state = options.arm ? 'armed' : options.watch ? 'watching' : options.auto && 'auto'
  return conditions === undefined && !state ? undefined : cli.ask('check-set', { id, conditions, state })
}

export const tryCommand = (cli: Cli, id: string, command: string): Promise<Success<'check-try'>> =>
  cli.ask('check-try', { id, command, folder: process.cwd() })

async function replay(cli: Cli, id: string): Promise<Success<'check-backtest'>> {
  const label = cli.t('backtest.reading')
  const bar = progressBar(label)
  cli.onProgress = (progress) => bar.show(label, progress)
  return cli.ask('check-backtest', { id }).finally(() => bar.end())
}

export const check: Command = async (cli, [prefix = ''], options) => {
  const { t } = cli
  const id = await cli.directiveId(prefix)
  const saved = await setCheck(cli, id, options)
  const tried = options.try === undefined ? undefined : await tryCommand(cli, id, options.try)
  const replayed = options.backtest && (await replay(cli, id))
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
