import type { ReactNode } from 'react'
import { Select } from '../../ui/select.tsx'
import { useT } from '../../words/use-t.ts'
import { useTacitState } from '../state.ts'

interface Props {
  value: string
  onChange: (scope: string) => void
  /** The name of the choice that is no workspace. */
  none?: string
}

export function ScopeSelect({ value, onChange, none }: Props): ReactNode {
  const t = useT()
  const { workspaces } = useTacitState()
  const options = workspaces.map(({ cwd, label }) => [cwd, label] as const)
  return (
    <Select
      label={t('column.scope')}
      value={value}
      options={[['', none ?? t('guidance.global')], ...options]}
      onChange={onChange}
    />
  )
}
