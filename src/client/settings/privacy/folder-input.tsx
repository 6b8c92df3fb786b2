import { useId } from 'react'
import type { ReactNode } from 'react'
import { useT } from '../../words/use-t.ts'
import { useTacitState } from '../state.ts'

interface Props {
  label: string
  value: string
  onChange: (path: string) => void
}

/** A folder's path, with the known workspaces as suggestions. */
export function FolderInput({ label, value, onChange }: Props): ReactNode {
  const t = useT()
  const id = useId()
  const { workspaces, missingFolders } = useTacitState()
  const existing = workspaces.filter(({ cwd }) => !missingFolders.some(({ path }) => path === cwd))
  return (
    <>
      <input
        className="tc-input tc-grow"
        list={id}
        aria-label={label}
        placeholder={t('excluded.path')}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      <datalist id={id}>
        {existing.map(({ cwd }) => (
          <option key={cwd} value={cwd} />
        ))}
      </datalist>
    </>
  )
}
