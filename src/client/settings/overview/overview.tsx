import type { ReactNode } from 'react'
import { describeCondition } from '../../../core/operations/views/condition.ts'
import { isSteering } from '../../../core/records/profile/status.ts'
import { Disclosure } from '../../ui/disclosure.tsx'
import { Notice } from '../../ui/notice.tsx'
import { counted, explain, formatTime, joined, withLabels } from '../../words/phrases.ts'
import { useT } from '../../words/use-t.ts'
import { MissingFolders } from '../privacy/missing-folders.tsx'
import { useTacitState } from '../state.ts'
import { Tile } from '../tile.tsx'
import { Bootstrap } from './bootstrap.tsx'
import { PastMessages } from './past.tsx'
import { Trend } from './trend.tsx'

export function Overview(): ReactNode {
  const t = useT()
  const { condition, queued, problems, profile, auto, lastTurnAt } = useTacitState()
  const { tone, text } = describeCondition(t, condition)
  const activity = joined(
    lastTurnAt > 0 && t('overview.lastTurn', { time: formatTime(t, lastTurnAt) }),
    queued.jobs > 0 && t('overview.queued', { n: queued.jobs }),
    queued.failing > 0 && t('overview.failing', { n: queued.failing }),
  )
  return (
    <>
      <div className="tc-stack tc-tight">
        <Notice tone={tone}>
          {tone === 'good' ? joined(t('overview.learning'), activity) : withLabels(t, text)}
        </Notice>
        {tone !== 'good' && activity && <p className="tc-hint">{activity}</p>}
        <MissingFolders />
        <div className="tc-tiles">
          <Tile
            name={t('overview.directives')}
            value={String(profile.directives.filter(isSteering).length)}
          />
          <Tile name={t('overview.analyses')} value={String(profile.analyzedCount)} />
          <Tile name={t('usage.cap')} value={`${auto.today} / ${auto.budget}`} />
        </div>
        {problems.length > 0 && (
          <Disclosure summary={t('overview.problems', { count: counted(t, 'problem', problems.length) })}>
            <ul className="tc-list">
              {problems.map((problem, index) => (
                <li key={index}>
                  <p>{explain(t, problem)}</p>
                  <p className="tc-hint">{formatTime(t, problem.time)}</p>
                </li>
              ))}
            </ul>
          </Disclosure>
        )}
      </div>
      <PastMessages />
      <Trend />
      <Bootstrap />
    </>
  )
}
