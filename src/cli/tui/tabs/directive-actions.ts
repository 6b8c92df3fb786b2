import type { Input } from '../../../core/operations/table.ts'
import { sentences } from '../../../core/operations/views/parts.ts'
import type { DirectiveAction, DirectiveView } from '../../../core/operations/views/directive.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import { isLive, scopeOf } from '../../../core/records/profile/status.ts'
import type { Cli } from '../../cli.ts'
import type { Block } from '../../render/blocks.ts'
import { changeBlocks, warningsFor } from '../../views/change.ts'
import type { Rewording } from '../../views/change.ts'
import type { Action, Step, Work } from '../page.ts'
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
