import type { ReactNode } from 'react'
import { nameOf } from '../../core/operations/views/sentences.ts'
import { isOffered, trustOf } from '../../core/records/profile/patterns.ts'
import { Badge, Disclosure, Group, Hint, List, Table } from '../ui/layout.tsx'
import { formatTime, t } from '../words/phrases.ts'
import { SettingRows } from './setting-rows.tsx'
import { useTacitState } from './state.tsx'

export function Learning(): ReactNode {
  const { patterns } = useTacitState().profile
  return (
    <>
      <SettingRows
        names={[
          'paused',
          'listen',
          'autoAnalyze',
          'learnFromGood',
          'autoMinSteps',
          'autoDailyBudget',
          'model',
        ]}
      />
      <Disclosure summary={t('learning.more')}>
        <SettingRows
          names={[
            'directiveEvery',
            'directiveTrialTurns',
            'directiveWorseBy',
            'maxPatterns',
            'maxKeptTurns',
            'bootstrapConcurrency',
            'callTimeoutSeconds',
          ]}
        />
      </Disclosure>
      <Group title={t('patterns')}>
        {patterns.length > 0 && (
          <Table
            label={t('patterns')}
            head={[t('patterns.kind'), t('patterns.seen'), t('patterns.applied'), t('patterns.trust')]}
            rows={patterns.map((pattern) => [
              <>
                {nameOf(t, 'problem', pattern.kind)}{' '}
                {!isOffered(pattern) && <Badge tone="warn" text={t('patterns.withdrawn')} />}
                <Hint>{pattern.lastExample}</Hint>
              </>,
              pattern.count,
              pattern.applied,
              pattern.applied > 0 ? trustOf(pattern).toFixed(2) : '–',
            ])}
          />
        )}
        <Hint>{t(patterns.length > 0 ? 'patterns.about' : 'patterns.empty')}</Hint>
      </Group>
    </>
  )
}

export function ImproveCard(): ReactNode {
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
              <Badge tone={verdict === 'up' ? 'good' : 'bad'} text={t(`verdict.${verdict}`)} />
              <span className="tc-grow">{reason}</span>
              <span className="tc-hint">{formatTime(time)}</span>
            </li>
          ))}
        </List>
      </Group>
    </>
  )
}
