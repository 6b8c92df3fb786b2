import type { Command as Parser, HelpConfiguration } from 'commander'
import { EVERYDAY } from './catalogue.ts'
import type { T } from './i18n/words.ts'
import { terminalScreen } from './render/screen.ts'
import { widthOf, wrap } from './render/text.ts'

/**
 * Lists only the everyday commands, unless `all`, and only the flags that a command takes. Commander wraps only at
 * spaces and counts every character as one column, which is wrong for Chinese.
 */
export function fitHelp(t: T, program: Parser, all: boolean): void {
  const titles: Record<string, string> = {
    'Usage:': t('help.usage'),
    'Options:': t('help.options'),
    'Global Options:': t('help.globalOptions'),
    'Commands:': t('help.commands'),
  }
  const width = Math.min(100, terminalScreen().width)
  const configuration: HelpConfiguration = {
    helpWidth: width,
    minWidthToWrap: 8,
    showGlobalOptions: true,
    visibleGlobalOptions: (command) =>
      command === program ? [] : program.options.filter(({ long }) => long !== '--version'),
    displayWidth: widthOf,
    boxWrap: (text, room) => wrap(text, room).join('\n'),
    styleTitle: (title) => wrap(titles[title] ?? title, width).join('\n'),
    subcommandTerm: (command) =>
      command.parent === program
        ? command.name()
        : `${command.name()} ${command.usage().replace('[options]', '').trim()}`.trim(),
  }
  for (const parser of [program, ...program.commands.flatMap((each) => [each, ...each.commands])])
    parser.configureHelp(configuration)
  if (all) return
  const everyday = EVERYDAY.flatMap((name) => program.commands.filter((command) => command.name() === name))
  for (const command of program.commands) command.helpGroup('Commands:')
  program
    .configureHelp({ ...configuration, visibleCommands: () => everyday })
    .addHelpText('after', `\n${wrap(t('help.more'), width).join('\n')}`)
}
