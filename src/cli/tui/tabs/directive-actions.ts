import type { Input } from '../../../core/operations/table.ts'
import { sentences } from '../../../core/operations/views/parts.ts'
import { offersFor } from '../../../core/operations/views/standing.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import { isLive, scopeOf } from '../../../core/records/profile/status.ts'
import type { Cli } from '../../cli.ts'
import type { Block } from '../../render/blocks.ts'
import { changeBlocks, warningsFor } from '../../views/change.ts'
import type { Rewording } from '../../views/change.ts'
import type { Action, Work } from '../page.ts'
import { checkActions } from './check-actions.ts'

export const change = async (cli: Cli, input: Input<'directives'>): Promise<Block[]> =>
  changeBlocks(cli.t, input, await cli.ask('directives', input))

/** Asks first if the change would end a test or detach quotes. */
async function warnAndChange(cli: Cli, input: Rewording): ReturnType<Work> {
  const warnings = await warningsFor(cli, input)
  if (warnings.length === 0) return change(cli, input)
  return { confirm: sentences(cli.t, ...warnings, cli.t('confirm.spend')), run: () => change(cli, input) }
}

/** The keys that act on the selected directive. */
export function actionsOn(cli: Cli, directive: Directive): Action[] {
  const { t } = cli
  const { id, text } = directive
  const enabled = !(directive.enabled && isLive(directive))
  const { startTrial, startTest, stopTest } = offersFor(directive)
  const run = (input: Input<'directives'>) => () => change(cli, input)
  const stop: Action = {
    key: 'x',
    label: 'key.stopTest',
    step: { confirm: t('tui.stopTest'), run: run({ action: 'stop-test', id }) },
  }
  return [
    ...(stopTest ? [stop] : []),
    {
      key: 't',
      label: 'key.trial',
      step: startTrial ? { run: run({ action: 'start-trial', id }) } : undefined,
    },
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
    {
      key: ' ',
      label: enabled ? 'key.on' : 'key.off',
      step: { run: run({ action: 'toggle', id, enabled }) },
    },
    {
      key: 'w',
      label: 'key.rescope',
      step: {
        ask: t('tui.rescope'),
        initial: scopeOf(directive),
        submit: (typed) => warnAndChange(cli, { action: 'rescope', id, workspace: typed.trim() }),
      },
    },
    {
      key: 'd',
      label: 'key.remove',
      step: { confirm: t('confirm.directive', { text }), run: run({ action: 'remove', id }) },
    },
    ...checkActions(cli, directive),
    {
      key: 'x',
      label: 'key.test',
      step: startTest
        ? {
            confirm: sentences(t, t('tui.startTest'), t('test.about')),
            run: run({ action: 'start-test', id, workspace: process.cwd() }),
          }
        : undefined,
    },
  ]
}
