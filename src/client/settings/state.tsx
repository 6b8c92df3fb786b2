import { createContext, useContext } from 'react'
import type { ReactNode } from 'react'
import type { Input } from '../../core/operations/table.ts'
import type { State } from '../../core/operations/views/directive.ts'
import { POLL_MS, useQuery } from '../api.ts'
import { Select } from '../ui/controls.tsx'
import type { ChoiceProps, Option } from '../ui/controls.tsx'
import { t } from '../words/phrases.ts'

export const StateContext = createContext<{ state: State; input: Input<'state'> } | undefined>(undefined)

/** What the page has read. It is polled for as long as some card that uses it can be seen. */
export function useTacitState(): State {
  const page = useContext(StateContext)
  if (!page) throw new Error('A card was rendered outside the settings page.')
  useQuery('state', page.input, POLL_MS)
  return page.state
}

/** A workspace goes by its short name, or by its path if it has none. */
export const scopeName = ({ workspaces }: State, scope: string): string =>
  scope ? (workspaces.find(({ cwd }) => cwd === scope)?.label ?? scope) : t('any.workspace')

/** `none` names the choice that is no workspace. */
export function scopeOptions({ workspaces }: State, none = t('any.workspace')): Option[] {
  return [['', none], ...workspaces.map(({ cwd, label }) => [cwd, label] as const)]
}

type ScopeSelectProps = Pick<ChoiceProps, 'value' | 'onChange'> & { none: string }

export function ScopeSelect({ value, onChange, none }: ScopeSelectProps): ReactNode {
  const options = scopeOptions(useTacitState(), none)
  return <Select label={t('column.scope')} value={value} options={options} onChange={onChange} />
}
