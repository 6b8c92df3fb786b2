import { useState } from 'react'
import type { ReactNode } from 'react'
import { Select } from '../ui/controls.tsx'
import { ConfirmButton, ForgetButton } from '../ui/dialogs.tsx'
import { Disclosure, Facts, Group } from '../ui/layout.tsx'
import { Notice } from '../ui/notices.tsx'
import { counted, t } from '../words/phrases.ts'
import { Excluded } from './folders.tsx'
import { SettingRows } from './setting-rows.tsx'
import { useTacitState } from './state.tsx'

function Deletions(): ReactNode {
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
        {(['clearReports', 'clearUsage'] as const).map((what) => (
          <li key={what} className="tc-row">
            <span className="tc-grow">{t(`${what}.row`)}</span>
            <ConfirmButton
              label={t(what)}
              question={t(`${what}.question`)}
              operation={what === 'clearReports' ? 'clear' : 'usage-clear'}
              input={{}}
              onDone={({ removed }) => setDone(t(`${what}.done`, { count: counted(t, 'report', removed) }))}
            >
              <p>{t(`${what}.about`)}</p>
            </ConfirmButton>
          </li>
        ))}
        {workspace && (
          <li className="tc-row">
            <span className="tc-grow">{t('forget.row')}</span>
            <Select label={t('by.workspace')} value={workspace} options={[...labels]} onChange={setChosen} />
            <ForgetButton
              label={t('forget.workspace')}
              question={t('forget.workspaceQuestion')}
              target={{ workspace }}
              onDone={setDone}
            />
          </li>
        )}
      </ul>
      <Notice tone="good">{done}</Notice>
    </Group>
  )
}

const TOPICS = ['stored', 'sent', 'never'] as const

export function Privacy(): ReactNode {
  return (
    <>
      <Group title={t('privacy.limits')}>
        <SettingRows
          names={[
            'costLimitDailyUsd',
            'costLimitMonthlyUsd',
            'costWarnDailyUsd',
            'costWarnMonthlyUsd',
            'costHistoryDays',
          ]}
        />
      </Group>
      <Excluded />
      <Group title={t('privacy.what')}>
        <Facts facts={TOPICS.map((topic) => [t(`privacy.${topic}`), t(`privacy.${topic}.about`)])} />
      </Group>
      <SettingRows names={['tagCalls']} />
      <Disclosure summary={t('privacy.sizes')}>
        <SettingRows
          names={[
            'maxPromptChars',
            'maxAssistantChars',
            'maxToolCallChars',
            'maxToolCallsPerTurn',
            'maxKeptTurns',
          ]}
        />
      </Disclosure>
      <Deletions />
    </>
  )
}
