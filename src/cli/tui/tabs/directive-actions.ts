import { Command as Parser, CommanderError } from 'commander'
import type { Input } from '../../../core/operations/table.ts'
import type { DirectiveAction, DirectiveView } from '../../../core/operations/views/directive.ts'
import { sentences } from '../../../core/operations/views/parts.ts'
import type { Check } from '../../../core/records/profile/check.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import { isLive, scopeOf } from '../../../core/records/profile/status.ts'
import type { Cli } from '../../cli.ts'
import { savedBlocks, setCheck, triedBlock, tryCommand } from '../../commands/check.ts'
import { misuse } from '../../errors.ts'
import type { T } from '../../i18n/words.ts'
import { CHECK_OPTIONS, createOption, explainMisuse } from '../../options.ts'
import type { Options } from '../../options.ts'
import type { Block } from '../../render/layout.ts'
import { changeBlocks, warningsFor } from '../../views/directives.ts'
import type { Rewording } from '../../views/directives.ts'
import type { Action, Step, Work } from '../page.ts'

// A check is edited as the flags of `tacit directives check`, so that there is one form to learn.

const quoted = (value: string): string => `'${value.replaceAll("'", `'\\''`)}'`

function flagsOf(check: Check): string {
  const { commands: command, paths: path, text, in: inside, after, run, chosen } = check
  const values = Object.entries({ command, path, text: [text], in: inside, after, run: [run] })
  const flags = values.flatMap(([name, list]) =>
    list.filter(Boolean).map((value) => `--${name} ${quoted(value)}`),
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

function checkActions(cli: Cli, { id, check }: Directive): Action[] {
  const { t } = cli
  return [
    {
      key: 'c',
      label: 'key.check',
      step: {
        ask: t('tui.check'),
        initial: check ? flagsOf(check) : '',
        async submit(line) {
          const saved = await setCheck(cli, id, await readFlags(t, line))
          return saved ? savedBlocks(t, saved) : []
        },
      },
    },
    {
      key: 'C',
      label: 'key.tryCheck',
      rare: true,
      step: check && {
        ask: t('tui.tryCheck'),
        initial: '',
        submit: async (command) => [triedBlock(t, await tryCommand(cli, id, command))],
      },
    },
  ]
}

export const change = async (cli: Cli, input: Input<'directives'>): Promise<Block[]> =>
  changeBlocks(cli.t, input, await cli.ask('directives', input))

/** Asks first if the change would end a test or detach quotes. */
async function warnAndChange(cli: Cli, input: Rewording): ReturnType<Work> {
  const warnings = await warningsFor(cli, input)
  if (warnings.length === 0) return change(cli, input)
  return { confirm: sentences(cli.t, ...warnings, cli.t('confirm.spend')), run: () => change(cli, input) }
}

/** The keys that act on the selected directive. */
export function actionsOn(cli: Cli, directive: Directive, { actions }: DirectiveView): Action[] {
  const { t } = cli
  const { id, text } = directive
  const { toggle, trial, test, remove } = actions
  const step = ({ input, confirm }: DirectiveAction): Step => ({
    ...(confirm && { confirm: sentences(t, confirm.question, confirm.about) }),
    run: () => change(cli, input),
  })
  const isTesting = test?.input.action === 'stop-test'
  return [
    { key: 'x', label: 'key.stopTest', step: isTesting ? step(test) : undefined },
    { key: 't', label: 'key.trial', step: trial && step(trial) },
    {
      key: 'e',
      label: 'key.edit',
      step: {
        ask: t('tui.edit'),
        initial: text,
        submit: (typed) =>
          warnAndChange(cli, {
            action: 'edit',
            id,
            text: typed,
            base: { text, workspace: scopeOf(directive) },
          }),
      },
    },
    { key: ' ', label: directive.enabled && isLive(directive) ? 'key.off' : 'key.on', step: step(toggle) },
    {
      key: 'w',
      label: 'key.rescope',
      step: {
        ask: t('tui.rescope'),
        initial: scopeOf(directive),
        submit: (typed) => warnAndChange(cli, { action: 'rescope', id, workspace: typed.trim() }),
      },
    },
    { key: 'd', label: 'key.remove', step: { ...step(remove), confirm: t('confirm.directive', { text }) } },
    ...checkActions(cli, directive),
    { key: 'x', label: 'key.test', step: test && !isTesting ? step(test) : undefined },
  ]
}
