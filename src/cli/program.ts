import { Command as Parser } from 'commander'
import { CATALOGUE, status } from './catalogue.ts'
import type { Entry, Group } from './catalogue.ts'
import { misuse } from './errors.ts'
import type { T } from './i18n/words.ts'
import { GLOBAL_OPTIONS, createOption } from './options.ts'
import type { Options } from './options.ts'
import { print } from './output.ts'
import { VERSION } from './package.ts'

type Run = (load: Entry['load'], args: string[], options: Options) => Promise<void>

const EXAMPLES = ['', 'directives add "Use pnpm, never npm."', 'why last']

function configure(
  t: T,
  parser: Parser,
  { options = [], examples, load }: Omit<Entry, 'path'>,
  path: string,
  run: Run,
): void {
  for (const name of options) parser.addOption(createOption(t, name))
  parser
    .addHelpText('after', () =>
      [
        '',
        t('help.examples'),
        ...examples.map((rest) => `  $ ${['tacit', path, rest].filter(Boolean).join(' ')}`),
      ].join('\n'),
    )
    .action(async () => {
      // Commander would call a mistyped subcommand an extra argument, and suggest nothing.
      if (parser.commands.length > 0 && parser.args.length > 0)
        (parser as Parser & { unknownCommand(): never }).unknownCommand()
      const given = parser.optsWithGlobals<Options>()
      // A parent's option is refused: `usage --range 7d clear` would clear everything, not seven days.
      const inherited = parser.parent?.parent ? parser.parent.options : []
      const stray = inherited.find(
        (option) =>
          option.attributeName() in given && !parser.options.some(({ long }) => long === option.long),
      )
      if (stray) throw misuse(t('misuse.option', { name: stray.long ?? stray.flags }))
      const formats = (['json', 'csv', 'markdown'] as const).filter((format) => given[format])
      if (formats.length > 1)
        throw misuse(t('misuse.conflict', { first: `--${formats[0]}`, second: `--${formats[1]}` }))
      await run(load, parser.args, given)
    })
}

function commandAt(t: T, parent: Parser, [name, ...rest]: string[], path = 'tacit'): Parser {
  if (name === undefined) return parent
  const found = parent.commands.find((each) => each.name() === name)
  if (found) return commandAt(t, found, rest, `${path} ${name}`)
  const sentence = t('misuse.command', { name })
  throw misuse(`${sentence} ${t('misuse.see', { command: path })}`, sentence)
}

/** Given the name of a command, the program has only that one, which starts faster. */
export function createProgram(t: T, run: Run, only = ''): Parser {
  const isKnown = Object.values(CATALOGUE).some((entries) => entries.some(({ path }) => path === only))
  const program = new Parser('tacit')
    .description(t('tagline'))
    .exitOverride()
    .configureOutput({ writeOut: print, writeErr: () => {} })
    .helpOption('-h, --help', t('option.help'))
  configure(t, program, { options: GLOBAL_OPTIONS, examples: EXAMPLES, load: status }, '', run)
  program.version(VERSION, '-V, --version', t('option.version'))

  for (const [group, entries] of Object.entries(CATALOGUE) as [Group, Entry[]][]) {
    program.commandsGroup(t(`help.${group}`))
    for (const entry of entries) {
      const [first = '', second] = entry.path.split(' ')
      if (isKnown && first !== only) continue
      const parent = (second && program.commands.find((each) => each.name() === first)) || program
      const parser = parent
        .command(`${second ?? first} ${entry.args ?? ''}`.trim())
        .description(t(`about.${entry.path}`))
      configure(t, parser.allowExcessArguments(false), entry, entry.path, run)
      parent.allowExcessArguments()
    }
  }
  // Commander's own help command reads only one word.
  program
    .command('help [command...]')
    .description(t('option.help'))
    .action((names: string[]) => commandAt(t, program, names.join() === 'all' ? [] : names).outputHelp())
  return program
}
