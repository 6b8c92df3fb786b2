import { useId, useState } from 'react'
import type { ReactNode } from 'react'
import { describeMissing, describeMove } from '../../core/operations/views/privacy.ts'
import type { MissingFolder } from '../../core/upkeep/folders.ts'
import { useAction } from '../api.ts'
import { Button, Form } from '../ui/controls.tsx'
import { Group } from '../ui/layout.tsx'
import { Failed, Notice } from '../ui/notices.tsx'
import { useT } from '../words/phrases.ts'
import { useTacitState } from './state.tsx'

interface FolderInputProps {
  label: string
  value: string
  onChange: (path: string) => void
}

/** A folder's path, with the known workspaces as suggestions. */
function FolderInput({ label, value, onChange }: FolderInputProps): ReactNode {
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

export function Excluded(): ReactNode {
  const t = useT()
  const { config, missingFolders } = useTacitState()
  const [paths, missing] = [config.excludedWorkspaces, missingFolders.filter(({ excluded }) => excluded)]
  const [typed, setTyped] = useState('')
  const action = useAction('exclusions')
  const add = async (): Promise<void> => {
    if (await action.run({ add: [typed.trim()] })) setTyped('')
  }
  return (
    <Group title={t('setting.excludedWorkspaces')}>
      <p className="tc-hint">{t('excluded.about')}</p>
      {paths.length > 0 && (
        <ul className="tc-list">
          {paths.map((path) => (
            <li key={path} className="tc-row">
              <code className="tc-grow">{path}</code>
              <Button
                kind="quiet"
                icon="close"
                label={t('excluded.remove', { path })}
                onClick={() => action.run({ remove: [path] })}
              />
            </li>
          ))}
        </ul>
      )}
      <Form className="tc-row" onSubmit={add}>
        <FolderInput label={t('excluded.path')} value={typed} onChange={setTyped} />
        <Button type="submit" busy={action.pending} disabled={typed.trim() === ''}>
          {t('excluded.add')}
        </Button>
      </Form>
      <Failed failure={action.failure} />
      {missing.map((folder) => (
        <Notice key={folder.path} tone="warn">
          {describeMissing(t, folder)}
        </Notice>
      ))}
    </Group>
  )
}

function Missing({ folder, onMoved }: { folder: MissingFolder; onMoved: (said: string) => void }): ReactNode {
  const t = useT()
  const [to, setTo] = useState('')
  const move = useAction('move-workspace')
  const submit = async (): Promise<void> => {
    const moved = await move.run({ from: folder.path, to: to.trim() })
    if (moved) onMoved(describeMove(t, moved))
  }
  return (
    <Notice tone="warn">
      <Form className="tc-stack tc-tight tc-grow" onSubmit={submit}>
        <p className="tc-text">{describeMissing(t, folder)}</p>
        <div className="tc-row">
          <FolderInput label={t('folder.newPath', { path: folder.path })} value={to} onChange={setTo} />
          <Button type="submit" busy={move.pending} disabled={to.trim() === ''}>
            {t('folder.move')}
          </Button>
        </div>
        <Failed failure={move.failure} />
      </Form>
    </Notice>
  )
}

/** Names each excluded or scoped folder that does not exist, and offers to move its entries. */
export function MissingFolders(): ReactNode {
  const { missingFolders } = useTacitState()
  const [done, setDone] = useState('')
  return (
    <>
      {missingFolders.map((folder) => (
        <Missing key={folder.path} folder={folder} onMoved={setDone} />
      ))}
      {done && <Notice tone="good">{done}</Notice>}
    </>
  )
}
