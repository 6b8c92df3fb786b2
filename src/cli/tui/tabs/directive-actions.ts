import type { Input, Success } from '../../../core/operations/table.ts'
import type { DirectiveAction, DirectiveView } from '../../../core/operations/views/directive.ts'
import { sentences } from '../../../core/operations/views/parts.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import { isLive, scopeOf } from '../../../core/records/profile/status.ts'
import type { Cli } from '../../cli.ts'
import type { T } from '../../i18n/words.ts'
import type { Block } from '../../render/layout.ts'
import { green, yellow } from '../../render/style.ts'
import { change, warnOf } from '../../views/directives.ts'
import type { Action, Menu, Work } from '../page.ts'
import { errorBlock } from '../state.ts'
import { checkActions, saveCheck } from './check-actions.ts'

export type Row = DirectiveView & { directive: Directive }

/** Does the same to each. For several it says how many were done, and why any was not. */
export async function forEach<Each>(
  cli: Cli,
  all: Each[],
  work: (each: Each) => ReturnType<Work>,
): ReturnType<Work> {
  const [only] = all
  if (only && all.length === 1) return work(only)
  const failures: Block[] = []
  for (const each of all) await work(each).catch((error) => failures.push(errorBlock(cli, error)))
  const done = cli.t('tui.doneOf', { done: all.length - failures.length, total: all.length })
  return { text: [green(done), ...failures] }
}

/** Asks first, if there is a question or a change would end a test or detach quotes. */
async function changeAll(cli: Cli, inputs: Input<'directives'>[], question?: string): ReturnType<Work> {
  if (question) await cli.confirm(question)
  await warnOf(cli, ...inputs)
  return forEach(cli, inputs, (input) => change(cli, input))
}

/** A menu of the global scope and the known workspaces. Any other folder can be typed. */
export function scopeMenu(
  t: T,
  { workspaces }: Success<'state'>,
  move: (scope: string) => ReturnType<Work>,
): Menu {
  const known = [{ cwd: '', label: t('scope.global') }, ...workspaces]
  return {
    pick: t('tui.moveTo'),
    options: [
      ...known.map(({ cwd, label }) => ({ label, step: () => move(cwd) })),
      { label: t('tui.otherFolder'), step: { ask: t('tui.rescope'), submit: (typed) => move(typed.trim()) } },
    ],
  }
}

/** The keys that act on the selected directives. Some are only for a single one. */
export function actionsOn(cli: Cli, rows: Row[], state: Success<'state'>): Action[] {
  const { t } = cli
  const only = rows.length === 1 ? rows[0] : undefined
  const each = (input: (row: Row) => Input<'directives'>, question?: string): ReturnType<Work> =>
    changeAll(cli, rows.map(input), question)
  const offer = (...actions: (DirectiveAction | undefined)[]): Work | undefined => {
    const inputs = actions.flatMap((action) => action?.input ?? [])
    const { question, about } = actions[0]?.confirm ?? {}
    return inputs.length > 0 ? () => changeAll(cli, inputs, sentences(t, question, about)) : undefined
  }
  const checked = rows.filter(({ check }) => check)
  const arms = checked.some(({ check }) => check?.state !== 'armed')
  const arm: Work = () =>
    forEach(cli, checked, ({ id }) => saveCheck(cli, { id, state: arms ? 'armed' : 'watching' }))
  const enabled = !rows.every(({ directive }) => directive.enabled && isLive(directive))
  const offered = rows.flatMap(({ actions }) => actions.share?.input.action ?? [])
  const sharing = offered.length === 0 || offered.includes('share') ? 'share' : 'unshare'
  const unshareable: Work = async () => ({ text: yellow(t('tui.unshareable')) })
  const shares = rows.map(({ actions }) => actions.share).filter((share) => share?.input.action === sharing)
  const { trial, test } = only?.actions ?? {}
  const isTesting = test?.input.action === 'stop-test'
  const base = only && { text: only.text, workspace: scopeOf(only.directive) }
  const reword = (text: string): ReturnType<Work> => each(({ id }) => ({ action: 'edit', id, text, base }))
  const move = scopeMenu(t, state, (workspace) => each(({ id }) => ({ action: 'rescope', id, workspace })))
  const removal = only ? t('confirm.directive', { text: only.text }) : t('tui.removeMany', { n: rows.length })
  return [
    { key: 't', label: 'key.trial', step: offer(trial) },
    { key: 'r', label: arms ? 'key.arm' : 'key.watch', step: checked.length > 0 && arm },
    { key: 'e', label: 'key.edit', step: only && { ask: t('tui.edit'), initial: only.text, submit: reword } },
    ...(only ? checkActions(cli, only.directive) : []),
    {
      key: ' ',
      label: enabled ? 'key.on' : 'key.off',
      step: () => each(({ id }) => ({ action: 'toggle', id, enabled })),
    },
    { key: 'w', label: 'key.rescope', step: move },
    { key: 'S', label: `key.${sharing}`, step: offer(...shares) ?? unshareable },
    { key: 'd', label: 'key.remove', step: () => each(({ id }) => ({ action: 'remove', id }), removal) },
    { key: 'x', label: isTesting ? 'key.stopTest' : 'key.test', rare: !isTesting, step: offer(test) },
  ]
}
