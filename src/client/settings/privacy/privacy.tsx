import type { ReactNode } from 'react'
import { Disclosure } from '../../ui/disclosure.tsx'
import { Facts } from '../../ui/facts.tsx'
import { Group } from '../../ui/group.tsx'
import { useT } from '../../words/use-t.ts'
import { SettingRows } from '../setting-rows.tsx'
import { Deletions } from './deletions.tsx'
import { Excluded } from './excluded.tsx'

const TOPICS = ['stored', 'sent', 'never'] as const

export function Privacy(): ReactNode {
  const t = useT()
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
