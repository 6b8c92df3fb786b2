import type { ReactNode } from 'react'
import { Select } from '../../ui/select.tsx'
import { useT } from '../../words/use-t.ts'
import { scopeOptions, useTacitState } from '../state.ts'

interface Props {
  value: string
  onChange: (scope: string) => void
  /** The name of the choice that is no workspace. */
  none?: string
}

export function ScopeSelect({ value, onChange, none }: Props): ReactNode {
  const t = useT()
  const options = scopeOptions(t, useTacitState(), none)
  return <Select label={t('column.scope')} value={value} options={options} onChange={onChange} />
}
