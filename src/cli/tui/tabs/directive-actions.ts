import type { Input } from '../../../core/operations/table.ts'
import type { DirectiveAction, DirectiveView, RowSetting } from '../../../core/operations/views/directive.ts'
import { counted, sentences } from '../../../core/operations/views/parts.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import { isLive, scopeOf } from '../../../core/records/profile/status.ts'
import type { Cli } from '../../cli.ts'
import type { T } from '../../i18n/words.ts'
import type { Block } from '../../render/layout.ts'
import { changeBlocks, warningsFor } from '../../views/directives.ts'
import type { Rewording } from '../../views/directives.ts'
import type { Action, Step, Work } from '../page.ts'
import { explainError } from '../state.ts'
import { checkActions, saveCheck } from './check-actions.ts'

export interface Row {
  directive: Directive
  view: DirectiveView
}

export const change = async (cli: Cli, input: Input<'directives'>): Promise<Block[]> =>
  changeBlocks(cli.t, input, await cli.ask('directives', input))

/** Does the same to each. For several it says how many were done, and why any was not. */
export async function forEach<Each>(
  cli: Cli,
  all: Each[],
  work: (each: Each) => Promise<Block[]>,
): Promise<Block[]> {
  const [only] = all
  if (only && all.length === 1) return work(only)
  const failures: Block[] = []
  for (const each of all)
    await work(each).catch((error) => failures.push({ text: explainError(cli, error), style: 'red' }))
  return [
    { text: cli.t('tui.doneOf', { done: all.length - failures.length, total: all.length }), style: 'green' },
    ...failures,
  ]
}

/** Asks first if a change would end a test or detach quotes. */
async function warnAndChange(cli: Cli, ...inputs: Rewording[]): ReturnType<Work> {
  const warnings = new Set<string>()
  for (const input of inputs) for (const warning of await warningsFor(cli, input)) warnings.add(warning)
  const run = (): Promise<Block[]> => forEach(cli, inputs, (input) => change(cli, input))
  return warnings.size === 0 ? run() : { confirm: sentences(cli.t, ...warnings, cli.t('confirm.spend')), run }
}

/** A menu of the global scope and the known workspaces. Any other folder can be typed. */
export function scopeMenu(
  t: T,
  { workspaces }: RowSetting['state'],
  move: (scope: string) => ReturnType<Work>,
): Step {
  const known = [{ cwd: '', label: t('scope.global') }, ...workspaces]
  return {
    pick: t('tui.moveTo'),
    options: [
      ...known.map(({ cwd, label }) => ({ label, step: { run: () => move(cwd) } })),
      {
        label: t('tui.otherFolder'),
        step: { ask: t('tui.rescope'), initial: '', submit: (typed) => move(typed.trim()) },
      },
    ],
  }
}

/** The keys that act on one directive or on several. */
export function commonActions(
  cli: Cli,
  rows: Row[],
  { state }: RowSetting,
): Record<'arm' | 'toggle' | 'move' | 'share' | 'remove', Action> {
  const { t } = cli
  const ids = rows.map(({ directive }) => directive.id)
  const each =
    (input: (id: string) => Input<'directives'>): Work =>
    () =>
      forEach(cli, ids, (id) => change(cli, input(id)))
  const checked = rows.filter(({ view }) => view.check)
  const arms = checked.some(({ view }) => view.check?.state !== 'armed')
  const enabled = !rows.every(({ directive }) => directive.enabled && isLive(directive))
  const text = rows.length === 1 ? rows[0]?.directive.text : undefined
  const offered = rows.flatMap(({ view }) => view.actions.share ?? [])
  const sharing = offered.some(({ input }) => input.action === 'share') ? 'share' : 'unshare'
  const shares = offered.filter(({ input }) => input.action === sharing)
  const arm: Work = () =>
    forEach(cli, checked, ({ directive: { id } }) =>
      saveCheck(cli, { id, state: arms ? 'armed' : 'watching' }),
    )
  return {
    arm: {
      key: 'r',
      label: arms ? 'key.arm' : 'key.watch',
      step: checked.length > 0 ? { run: arm } : undefined,
    },
    toggle: {
      key: ' ',
      label: enabled ? 'key.on' : 'key.off',
      step: { run: each((id) => ({ action: 'toggle', id, enabled })) },
    },
    move: {
      key: 'w',
      label: 'key.rescope',
      step: scopeMenu(t, state, (workspace) =>
        warnAndChange(cli, ...ids.map((id) => ({ action: 'rescope' as const, id, workspace }))),
      ),
    },
    share: {
      key: 'S',
      label: `key.${sharing}`,
      rare: true,
      step: shares[0] && {
        confirm: sentences(t, shares[0].confirm?.question, shares[0].confirm?.about),
        run: () => forEach(cli, shares, ({ input }) => change(cli, input)),
      },
    },
    remove: {
      key: 'd',
      label: 'key.remove',
      step: {
        confirm: text
          ? t('confirm.directive', { text })
          : t('tui.removeMany', { count: counted(t, 'directive', ids.length) }),
        run: each((id) => ({ action: 'remove', id })),
      },
    },
  }
}

/** The keys that act on the selected directive. */
export function actionsOn(cli: Cli, row: Row, setting: RowSetting): Action[] {
  const { t } = cli
  const { directive } = row
  const { id, text } = directive
  const { trial, test } = row.view.actions
  const { arm, toggle, move, share, remove } = commonActions(cli, [row], setting)
  const step = ({ input, confirm }: DirectiveAction): Step => ({
    ...(confirm && { confirm: sentences(t, confirm.question, confirm.about) }),
    run: () => change(cli, input),
  })
  const isTesting = test?.input.action === 'stop-test'
  const base = { text, workspace: scopeOf(directive) }
  return [
    { key: 'x', label: 'key.stopTest', step: isTesting ? step(test) : undefined },
    { key: 't', label: 'key.trial', step: trial && step(trial) },
    arm,
    {
      key: 'e',
      label: 'key.edit',
      step: {
        ask: t('tui.edit'),
        initial: text,
        submit: (typed) => warnAndChange(cli, { action: 'edit', id, text: typed, base }),
      },
    },
    ...checkActions(cli, directive),
    toggle,
    move,
    share,
    remove,
    { key: 'x', label: 'key.test', step: test && !isTesting ? step(test) : undefined },
  ]
}
