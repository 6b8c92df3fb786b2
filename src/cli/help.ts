import type { Command as Parser, HelpConfiguration } from 'commander'
import type { T } from './i18n/words.ts'
import { terminalScreen } from './render/screen.ts'
import { widthOf, wrap } from './render/text.ts'

/** Commander wraps only at spaces and counts every character as one column, which is wrong for Chinese. */
export function fitHelp(t: T, program: Parser): void {
  const titles: Record<string, string> = {
    'Usage:': t('help.usage'),
    'Options:': t('help.options'),
    'Global Options:': t('help.globalOptions'),
    'Commands:': t('help.commands'),
  }
  const configuration: HelpConfiguration = {
    helpWidth: Math.min(100, terminalScreen(t).width),
    minWidthToWrap: 8,
    showGlobalOptions: true,
    displayWidth: widthOf,
    boxWrap: (text, width) => wrap(text, width).join('\n'),
    styleTitle: (title) => titles[title] ?? title,
    subcommandTerm: (command) =>
      command.parent === program
        ? command.name()
        : `${command.name()} ${command.usage().replace('[options]', '').trim()}`.trim(),
  }
  for (const parser of [program, ...program.commands.flatMap((each) => [each, ...each.commands])])
    parser.configureHelp(configuration)
}
