import { useId, useState } from 'react'
import type { ReactNode } from 'react'
import { describeMissing, describeMove } from '../../core/operations/views/privacy.ts'
import type { MissingFolder } from '../../core/upkeep/folders.ts'
import { useAction } from '../api.ts'
import { Button, Cross, Form, Input } from '../ui/controls.tsx'
import type { LineFormProps } from '../ui/controls.tsx'
import { Group, Hint, List } from '../ui/layout.tsx'
import { Failed, Notice } from '../ui/notices.tsx'
import { t } from '../words/phrases.ts'
import { useTacitState } from './state.tsx'

type FolderFormProps = Omit<LineFormProps, 'draftKey' | 'onCancel'>

/** Asks for a folder's path, with the known workspaces as suggestions. */
function FolderForm({ label, submit, busy, onSubmit }: FolderFormProps): ReactNode {
  const id = useId()
  const [typed, setTyped] = useState('')
  const { workspaces, missingFolders } = useTacitState()
  const existing = workspaces.filter(({ cwd }) => !missingFolders.some(({ path }) => path === cwd))
  return (
    <Form className="tc-row" onSubmit={async () => (await onSubmit(typed.trim())) && setTyped('')}>
      <Input list={id} label={label} placeholder={t('excluded.path')} value={typed} onChange={setTyped} />
      <datalist id={id}>
        {existing.map(({ cwd }) => (
          <option key={cwd} value={cwd} />
        ))}
      </datalist>
      <Button type="submit" busy={busy} disabled={typed.trim() === ''}>
        {submit}
      </Button>
    </Form>
  )
}

export function Excluded(): ReactNode {
  const { config, missingFolders } = useTacitState()
  const [paths, missing] = [config.excludedWorkspaces, missingFolders.filter(({ excluded }) => excluded)]
  const action = useAction('exclusions')
  const add = (path: string): Promise<unknown> => action.run({ add: [path] })
  return (
    <Group title={t('setting.excludedWorkspaces')}>
      <Hint>{t('excluded.about')}</Hint>
      <List>
        {paths.map((path) => (
          <li key={path} className="tc-row">
            <code className="tc-grow">{path}</code>
            <Cross label={t('excluded.remove', { path })} onClick={() => action.run({ remove: [path] })} />
          </li>
        ))}
      </List>
      <FolderForm
        label={t('excluded.path')}
        submit={t('excluded.add')}
        busy={action.pending}
        onSubmit={add}
      />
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
  const { run, pending, failure } = useAction('move-workspace')
  const move = (to: string): Promise<unknown> =>
    run({ from: folder.path, to }, (moved) => onMoved(describeMove(t, moved)))
  const label = t('folder.newPath', { path: folder.path })
  return (
    <Notice tone="warn">
      <div className="tc-stack tc-tight tc-grow">
        <p className="tc-text">{describeMissing(t, folder)}</p>
        <FolderForm label={label} submit={t('folder.move')} busy={pending} onSubmit={move} />
        <Failed failure={failure} />
      </div>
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
      <Notice tone="good">{done}</Notice>
    </>
  )
}
