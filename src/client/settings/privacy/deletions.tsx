import { useState } from 'react'
import type { ReactNode } from 'react'
import { ConfirmButton } from '../../ui/confirm-button.tsx'
import { ForgetButton } from '../../ui/forget-button.tsx'
import { Group } from '../../ui/group.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Select } from '../../ui/select.tsx'
import { counted } from '../../words/phrases.ts'
import { useT } from '../../words/use-t.ts'
import { useTacitState } from '../state.ts'

export function Deletions(): ReactNode {
  const t = useT()
  const { workspaces, config } = useTacitState()
  const [chosen, setChosen] = useState('')
  const [done, setDone] = useState('')
  // Excluded workspaces are listed too, since they may hold data from before the exclusion.
  const labels = new Map([
    ...config.excludedWorkspaces.map((path) => [path, path] as const),
    ...workspaces.map(({ cwd, label }) => [cwd, label] as const),
  ])
  const [first] = labels.keys()
  const workspace = labels.has(chosen) ? chosen : first
  return (
    <Group title={t('privacy.delete')}>
      <ul className="tc-list">
        <li className="tc-row">
          <span className="tc-grow">{t('clearReports.row')}</span>
          <ConfirmButton
            label={t('clearReports')}
            question={t('clearReports.question')}
            operation="clear"
            input={{}}
            onDone={({ removed }) =>
              setDone(t('clearReports.done', { count: counted(t, 'report', removed) }))
            }
          >
            <p>{t('clearReports.about')}</p>
          </ConfirmButton>
        </li>
        <li className="tc-row">
          <span className="tc-grow">{t('clearUsage.row')}</span>
          <ConfirmButton
            label={t('clearUsage')}
            question={t('clearUsage.question')}
            operation="usage-clear"
            input={{}}
            onDone={() => setDone(t('clearUsage.done'))}
          >
            <p>{t('clearUsage.about')}</p>
          </ConfirmButton>
        </li>
        {workspace && (
          <li className="tc-row">
            <span className="tc-grow">{t('forget.row')}</span>
            <Select
              label={t('column.workspace')}
              value={workspace}
              options={[...labels]}
              onChange={setChosen}
            />
            <ForgetButton
              label={t('forget.workspace')}
              question={t('forget.workspaceQuestion')}
              target={{ workspace }}
              onDone={setDone}
            />
          </li>
        )}
      </ul>
      {done && <Notice tone="good">{done}</Notice>}
    </Group>
  )
}
