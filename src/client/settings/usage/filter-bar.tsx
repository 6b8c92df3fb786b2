import type { ReactNode } from 'react'
import type { Input, Success } from '../../../core/operations/table.ts'
import { bucketName } from '../../../core/operations/views/usage.ts'
import { RANGES, RUN_STATUSES, RUN_TYPES } from '../../../core/records/usage/kinds.ts'
import type { Range } from '../../../core/records/usage/kinds.ts'
import { Select } from '../../ui/select.tsx'
import { useT } from '../../words/use-t.ts'

export type Filters = Pick<Input<'usage'>, 'type' | 'status' | 'model' | 'workspace'> & { range: Range }

interface Props {
  usage: Success<'usage'>
  filters: Filters
  onChange: (changed: Partial<Filters>) => void
}

export function FilterBar({ usage, filters, onChange }: Props): ReactNode {
  const t = useT()
  const plain = (names: string[]): [string, string][] =>
    [...new Set(names.filter(Boolean))].toSorted().map((name) => [name, name])
  const choices = {
    type: RUN_TYPES.map((type) => [type, t(`run.${type}`)] as const),
    status: RUN_STATUSES.map((status) => [status, t(`runStatus.${status}`)] as const),
    model: plain(Object.keys({ ...usage.byModel, ...usage.selected.by.model })),
    workspace: usage.workspaces.map((name) => [name, bucketName(t, 'workspace', name)] as const),
  }
  return (
    <div className="tc-filters">
      <Select
        label={t('period')}
        value={filters.range}
        options={RANGES.map((range) => [range, t(`period.${range}`)])}
        onChange={(range) => onChange({ range })}
      />
      {(['type', 'status', 'model', 'workspace'] as const).map((name) => (
        <Select
          key={name}
          label={t(name === 'type' || name === 'model' ? `by.${name}` : `column.${name}`)}
          value={filters[name] ?? ''}
          options={[['', t(`any.${name}`)], ...choices[name]]}
          onChange={(value) => onChange({ [name]: value || undefined })}
        />
      ))}
    </div>
  )
}
