import { useId, useState } from 'react'
import type { ReactNode } from 'react'
import { useAction } from '../../api/use-action.ts'
import { Button } from '../../ui/button.tsx'
import { Group } from '../../ui/group.tsx'
import { Failed } from '../../ui/notice.tsx'
import { useT } from '../../words/use-t.ts'
import { useTacitState } from '../state.ts'

export function Excluded(): ReactNode {
  const t = useT()
  const id = useId()
  const { config, workspaces } = useTacitState()
  const [typed, setTyped] = useState('')
  const action = useAction('config')
  const paths = config.excludedWorkspaces
  const save = (excludedWorkspaces: string[]): Promise<unknown> =>
    action.run({ patch: { excludedWorkspaces }, strict: true })
  const add = async (): Promise<void> => {
    if (await save([...new Set([...paths, typed.trim()])])) setTyped('')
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
                onClick={() => save(paths.filter((other) => other !== path))}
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
        <input
          className="tc-input tc-grow"
          list={id}
          aria-label={t('excluded.path')}
          placeholder={t('excluded.path')}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <datalist id={id}>
          {workspaces.map(({ cwd }) => (
            <option key={cwd} value={cwd} />
          ))}
        </datalist>
        <Button type="submit" busy={action.pending} disabled={typed.trim() === ''}>
          {t('excluded.add')}
        </Button>
      </form>
      <Failed failure={action.failure} />
    </Group>
  )
}
