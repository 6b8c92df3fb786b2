import { CommanderError } from 'commander'
import { environmentLanguage } from '../core/base/i18n/translate.ts'
import { Cli, blocksOf } from './cli.ts'
import type { Command } from './cli.ts'
import { EXIT, asCommandError } from './errors.ts'
import { words } from './i18n/words.ts'
import type { T } from './i18n/words.ts'
import { explainMisuse } from './options.ts'
import type { Options } from './options.ts'
import { complain, print, printJson } from './output.ts'
import { createProgram } from './program.ts'

async function run(t: T, command: Command, args: string[], options: Options): Promise<number> {
  const cli = await Cli.open(t, options)
  try {
    const result = await command(cli, args, options)
    if (typeof result === 'number') return result
    if (options.json) printJson(result.json)
    else if (options.csv && result.csv) print((await import('./render/csv.ts')).toCsv(result.csv))
    else print((await import('./render/screen.ts')).render(blocksOf(result)))
    return result.json.ok && !result.failed ? 0 : EXIT.failed
  } finally {
    await cli.close()
  }
}

/** Returns the exit status. It never rejects, so no stack trace reaches the user. */
export async function main(argv: string[]): Promise<number> {
  const t = words(environmentLanguage(process.env))
  const flags = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv
  let status = 0
  try {
    if (argv[0] === '__complete') {
      print(await (await import('./complete.ts')).complete(t, argv.slice(1)))
      return 0
    }
    const program = createProgram(
      t,
      async (load, args, options) => {
        status = await run(t, await load(), args, options)
      },
      argv[0],
    )
    if (flags.some((flag) => ['-h', '--help', 'help'].includes(flag)))
      (await import('./help.ts')).fitHelp(t, program, flags.includes('all'))
    await program.parseAsync(argv, { from: 'user' }).catch((error: unknown) => {
      if (!(error instanceof CommanderError)) throw error
      if (error.exitCode !== 0) throw explainMisuse(t, error, program, flags)
    })
    return status
  } catch (error) {
    const failed = asCommandError(t, error)
    if (flags.includes('--json')) printJson(failed.answer)
    complain(t('error'), failed.message, 'red')
    return failed.status
  }
}
