import type { Input } from '../../../core/operations/table.ts'
import { conditionsOf } from '../../../core/records/profile/check.ts'
import type { Conditions } from '../../../core/records/profile/check.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import type { Cli } from '../../cli.ts'
import { savedBlocks, triedBlock, tryCommand } from '../../commands/check.ts'
import type { Action, Menu, Work } from '../page.ts'

export const saveCheck = async (cli: Cli, input: Input<'check-set'>): ReturnType<Work> => ({
  text: savedBlocks(cli.t, await cli.ask('check-set', input)),
})

/** Between the entries of a list. A check's command has no pipe. */
const OR = ' | '

/** An entry for each condition, which edits it and leaves the others as they are. */
function menuFor(cli: Cli, { id, check }: Directive): Menu['options'] {
  const { t } = cli
  const now = conditionsOf({ ...check, judge: false })
  const save = (changed: Partial<Conditions>): ReturnType<Work> =>
    saveCheck(cli, { id, conditions: { ...now, ...changed } })
  const entry = (name: Exclude<keyof Conditions, 'run' | 'existing' | 'judge'>): Menu['options'][number] => {
    const [label, value] = [t(`tui.check.${name}`), [now[name]].flat().join(OR)]
    // These two go together, so one line has both: the files, and after the last arrow the command.
    const initial = name === 'after' && now.run ? `${value} -> ${now.run}` : value
    const submit = (line: string): ReturnType<Work> => {
      const [typed = '', run = ''] = name === 'after' ? line.split(/ -> (?!.* -> )/) : [line, now.run]
      return save({ run, [name]: Array.isArray(now[name]) ? typed.split(OR) : typed })
    }
    return { label, step: { ask: label, initial, submit } }
  }
  const replace: Work = () => saveCheck(cli, { id, conditions: check ? null : { judge: true } })
  return [
    ...(['commands', 'paths', 'read'] as const).map(entry),
    { label: t(check ? 'check.remove' : 'check.field.judge'), step: replace },
    ...(['text', 'in', 'after', 'branch', 'with', 'unless'] as const).map(entry),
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
