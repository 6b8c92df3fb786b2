// A menu sets the usual checks. Any other is edited as the flags of `tacit directives check`.
import { Command as Parser, CommanderError } from 'commander'
import type { Input } from '../../../core/operations/table.ts'
import type { Check } from '../../../core/records/profile/check.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import type { Cli } from '../../cli.ts'
import { savedBlocks, setCheck, triedBlock, tryCommand } from '../../commands/check.ts'
import { misuse } from '../../errors.ts'
import type { T } from '../../i18n/words.ts'
import { CHECK_OPTIONS, CONDITION_FLAGS, createOption, explainMisuse } from '../../options.ts'
import type { Options } from '../../options.ts'
import type { Action, Menu, Question, Work } from '../page.ts'

const quoted = (value: string): string => `'${value.replaceAll("'", `'\\''`)}'`

function flagsOf(check: Check): string {
  const { commands: command, paths: path, chosen } = check
  const values = { ...check, command, path }
  const flags = CONDITION_FLAGS.flatMap((name) =>
    [values[name]]
      .flat()
      .flatMap((value) => (value === true ? `--${name}` : value ? `--${name} ${quoted(value)}` : [])),
  )
  return [...flags, ...(chosen ? [chosen === 'armed' ? '--arm' : '--watch'] : [])].join(' ')
}

/** The line is the whole check, so an empty one removes it, and one with no state follows the setting. */
async function readFlags(t: T, line: string): Promise<Options> {
  if (line.trim() === '') return { clear: true }
  const script = (await import('unbash')).parse(`check ${line.replaceAll('\n', ' ')}`)
  const [only, ...more] = script.commands.map(({ command }) => command)
  if (only?.type !== 'Command' || only.redirects.length > 0 || more.length > 0 || script.errors?.length)
    throw misuse(t('tui.checkQuotes'))
  const words = only.args.map((word) => (word.type === 'Word' ? word.value : word.text))
  const parser = new Parser('tacit directives check')
    .exitOverride()
    .helpOption(false)
    .configureOutput({ writeErr() {} })
  for (const name of CHECK_OPTIONS) parser.addOption(createOption(t, name))
  try {
    return { auto: true, ...parser.parse(words, { from: 'user' }).opts<Options>() }
  } catch (error) {
    throw error instanceof CommanderError ? explainMisuse(t, error, parser, words) : error
  }
}

export const saveCheck = async (cli: Cli, input: Input<'check-set'>): ReturnType<Work> => ({
  text: savedBlocks(cli.t, await cli.ask('check-set', input)),
})

function menuFor(cli: Cli, { id, check }: Directive): Menu['options'] {
  const { t } = cli
  const adding = (list: 'commands' | 'paths' | 'read'): Question => ({
    ask: t(`tui.check.${list}.ask`),
    submit: (entry) =>
      saveCheck(cli, {
        id,
        conditions: { ...check, judge: false, [list]: [...(check?.[list] ?? []), entry] },
      }),
  })
  const asFlags: Question = {
    ask: t('tui.check'),
    initial: check ? flagsOf(check) : '',
    async submit(line) {
      const saved = await setCheck(cli, id, await readFlags(t, line))
      return { text: saved ? savedBlocks(t, saved) : [] }
    },
  }
  return [
    ...(['commands', 'paths', 'read'] as const).map((list) => ({
      label: t(`tui.check.${list}`),
      step: adding(list),
    })),
    check
      ? { label: t('tui.check.remove'), step: () => saveCheck(cli, { id, conditions: null }) }
      : { label: t('check.field.judge'), step: () => saveCheck(cli, { id, conditions: { judge: true } }) },
    { label: t('tui.check.flags'), step: asFlags },
  ]
}

export function checkActions(cli: Cli, directive: Directive): Action[] {
  const { t } = cli
  const { id, check } = directive
  return [
    { key: 'c', label: 'key.check', step: { pick: t('check'), options: menuFor(cli, directive) } },
    {
      key: 'C',
      label: 'key.tryCheck',
      rare: true,
      step: check && {
        ask: t('tui.tryCheck'),
        submit: async (command) => ({ text: triedBlock(t, await tryCommand(cli, id, command)) }),
      },
    },
  ]
}
