import { useState } from 'react'
import type { ReactNode } from 'react'
import { describeMissing } from '../../../core/operations/views/privacy.ts'
import { useAction } from '../../api/use-action.ts'
import { Button } from '../../ui/button.tsx'
import { Group } from '../../ui/group.tsx'
import { Failed, Notice } from '../../ui/notice.tsx'
import { useT } from '../../words/use-t.ts'
import { useTacitState } from '../state.ts'
import { FolderInput } from './folder-input.tsx'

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
      <form
        className="tc-row"
        onSubmit={(event) => {
          event.preventDefault()
          void add()
        }}
      >
        <FolderInput label={t('excluded.path')} value={typed} onChange={setTyped} />
        <Button type="submit" busy={action.pending} disabled={typed.trim() === ''}>
          {t('excluded.add')}
        </Button>
      </form>
      <Failed failure={action.failure} />
      {missing.map((folder) => (
        <Notice key={folder.path} tone="warn">
          {describeMissing(t, folder)}
        </Notice>
      ))}
    </Group>
  )
}
