import type { ReactNode } from 'react'
import { Badge } from '../ui/badge.tsx'
import { Group } from '../ui/group.tsx'
import { List } from '../ui/list.tsx'
import { formatTime } from '../words/phrases.ts'
import { useT } from '../words/use-t.ts'
import { SettingRows } from './setting-rows.tsx'
import { useTacitState } from './state.ts'

export function ImproveCard(): ReactNode {
  const t = useT()
  const { styleRules, feedbackLog } = useTacitState().profile
  return (
    <>
      <SettingRows names={['liveSuggestions', 'enrichPrompts']} />
      <Group title={t('styleRules')}>
        <List empty={t('styleRules.empty')}>
          {styleRules.map(({ rule }, index) => (
            <li key={index}>{rule}</li>
          ))}
        </List>
      </Group>
      <Group title={t('verdicts')}>
        <List empty={t('verdicts.empty')}>
          {feedbackLog.toReversed().map(({ time, verdict, reason }, index) => (
            <li key={index} className="tc-row tc-top">
              <Badge tone={verdict === 'up' ? 'good' : 'bad'}>{t(`verdict.${verdict}`)}</Badge>
              <span className="tc-grow">{reason}</span>
              <span className="tc-hint">{formatTime(t, time)}</span>
            </li>
          ))}
        </List>
      </Group>
    </>
  )
}
