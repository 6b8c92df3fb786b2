import type { ReactNode } from 'react'
import { isOffered, trustOf } from '../../core/records/profile/patterns.ts'
import { Badge } from '../ui/badge.tsx'
import { Disclosure } from '../ui/disclosure.tsx'
import { Group } from '../ui/group.tsx'
import { Table } from '../ui/table.tsx'
import { useT } from '../words/use-t.ts'
import { SettingRows } from './setting-rows.tsx'
import { useTacitState } from './state.ts'

export function Learning(): ReactNode {
  const t = useT()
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
                {pattern.kind} {!isOffered(pattern) && <Badge tone="warn">{t('patterns.withdrawn')}</Badge>}
                <p className="tc-hint">{pattern.lastExample}</p>
              </>,
              pattern.count,
              pattern.applied,
              pattern.applied > 0 ? trustOf(pattern).toFixed(2) : '–',
            ])}
          />
        )}
        <p className="tc-hint">{t(patterns.length > 0 ? 'patterns.about' : 'patterns.empty')}</p>
      </Group>
    </>
  )
}
