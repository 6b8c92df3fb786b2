import type { ReactNode } from 'react'
import { formatUsd } from '../../core/base/i18n/format.ts'
import { describeCondition } from '../../core/operations/views/condition.ts'
import { rulesList } from '../../core/operations/views/weekly.ts'
import { useAction, useBulkRun, useQuery } from '../api.ts'
import { Button } from '../ui/controls.tsx'
import { Disclosure, Facts, Hint, Tile } from '../ui/layout.tsx'
import { BulkNotice, Failed, Loaded, Notice, unrecorded } from '../ui/notices.tsx'
import { counted, explain, formatTime, joined, t } from '../words/phrases.ts'
import { withLabels } from '../words/setting-labels.ts'
import { Broken } from './broken.tsx'
import { MissingFolders } from './folders.tsx'
import { Waiting } from './inbox.tsx'
import { PastMessages } from './past-messages.tsx'
import { useTacitState } from './state.tsx'
import { Trend } from './trend.tsx'
import { Short } from './weekly.tsx'

function Bootstrap(): ReactNode {
  const action = useAction('bootstrap')
  const run = useBulkRun(({ type }) => type === 'bootstrap', action.pending)
  const preview = useQuery('bootstrap-preview', {})
  const running = action.pending || Boolean(run?.running)
  return (
    <div className="tc-stack tc-tight">
      <Loaded read={preview}>
        {({ eligible, limit, estimate }) => (
          <div className="tc-row">
            <p className="tc-grow tc-hint">
              {eligible === 0
                ? t('bootstrap.nothing')
                : t(`bootstrap.${estimate.basis}`, {
                    count: counted(t, 'turn', eligible),
                    usd: formatUsd(estimate.usd),
                  })}
            </p>
            <Button
              kind="primary"
              busy={running}
              disabled={eligible === 0}
              onClick={() => action.run({ limit })}
            >
              {t('bootstrap', { n: limit })}
            </Button>
          </div>
        )}
      </Loaded>
      {run && <BulkNotice run={run} />}
      <Failed failure={unrecorded(action.failure)} />
    </div>
  )
}

const BROKEN_SHOWN = 5

export function Overview(): ReactNode {
  const state = useTacitState()
  const { broken, condition, queued, problems, profile, inUse, auto, lastTurnAt } = state
  const { tone, text } = describeCondition(t, condition)
  const activity = joined(
    lastTurnAt > 0 && t('overview.lastTurn', { time: formatTime(lastTurnAt) }),
    queued.jobs > 0 && t('queue.jobs', { n: queued.jobs }),
    queued.failing > 0 && t('queue.failing', { n: queued.failing }),
  )
  return (
    <>
      {tone !== 'good' && <Notice tone={tone}>{withLabels(t, text)}</Notice>}
      <Broken rules={broken} limit={BROKEN_SHOWN} />
      <Waiting />
      <Short list={rulesList(t, state)} />
      <div className="tc-stack tc-tight">
        {tone === 'good' && <Notice tone="good">{joined(t('overview.learning'), activity)}</Notice>}
        <Hint>{tone !== 'good' && activity}</Hint>
        <MissingFolders />
        <div className="tc-tiles">
          <Tile name={t('overview.directives')} value={String(inUse)} />
          <Tile name={t('overview.analyses')} value={String(profile.analyzedCount)} />
          <Tile name={t('usage.cap')} value={`${auto.today} / ${auto.budget}`} />
        </div>
        {problems.length > 0 && (
          <Disclosure summary={t('overview.problems', { count: counted(t, 'problem', problems.length) })}>
            <Facts facts={problems.map((problem) => [formatTime(problem.time), explain(problem)])} />
          </Disclosure>
        )}
      </div>
      <PastMessages />
      <Trend />
      <Bootstrap />
    </>
  )
}
