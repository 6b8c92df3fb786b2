import { useEffect, useState } from 'react'
import type { ReactNode } from 'react'
import { formatSpend, formatUsd } from '../../../core/base/i18n/format.ts'
import { useAction } from '../../api/use-action.ts'
import { useQuery } from '../../api/use-query.ts'
import { Button } from '../../ui/button.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Failed, Notice } from '../../ui/notice.tsx'
import { costOfRun, counted, joined } from '../../words/phrases.ts'
import { useT } from '../../words/use-t.ts'
import { useTacitState } from '../state.ts'

const PROGRESS_POLL_MS = 700

export function Bootstrap(): ReactNode {
  const t = useT()
  const action = useAction('bootstrap')
  // It may also have been started by the `tacit` command, or before Settings was last closed.
  const { bootstrap: progress } = useTacitState()
  const running = action.pending || progress.running
  useTacitState(running ? PROGRESS_POLL_MS : 0)
  const preview = useQuery('bootstrap-preview', {})
  const { refresh } = preview
  const [wasRunning, setWasRunning] = useState(false)
  if (running && !wasRunning) setWasRunning(true)
  useEffect(() => void (wasRunning && !running && refresh()), [wasRunning, running, refresh])

  const { result } = action
  const counting = progress.running && progress.total > 0
  return (
    <div className="tc-stack tc-tight">
      <Loaded read={preview}>
        {({ eligible, limit, estimate }) => (
          <div className="tc-row">
            <p className="tc-grow tc-hint" role="status">
              {counting
                ? t(progress.done < progress.total ? 'bootstrap.progress' : 'bootstrap.distilling', {
                    done: progress.done,
                    total: progress.total,
                    usd: formatSpend(progress),
                  })
                : eligible === 0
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
      {running && (
        <progress
          aria-label={t('run.bootstrap')}
          value={counting ? progress.done : 0}
          max={progress.total || 1}
        />
      )}
      <Failed failure={action.failure} />
      {result && (
        <Notice tone={result.failed > 0 ? 'warn' : 'good'}>
          {joined(
            t('bootstrap.done', { count: counted(t, 'turn', result.analyzed) }),
            result.failed > 0 && t('bootstrap.failed', { n: result.failed }),
            costOfRun(t, result.run),
          )}
        </Notice>
      )}
    </div>
  )
}
