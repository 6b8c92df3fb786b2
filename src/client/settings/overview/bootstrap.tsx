import type { ReactNode } from 'react'
import { formatUsd } from '../../../core/base/i18n/format.ts'
import { useAction } from '../../api/use-action.ts'
import { useBulkRun } from '../../api/use-bulk-run.ts'
import { useQuery } from '../../api/use-query.ts'
import { BulkNotice } from '../../ui/bulk-notice.tsx'
import { Button } from '../../ui/button.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Failed } from '../../ui/notice.tsx'
import { counted } from '../../words/phrases.ts'
import { useT } from '../../words/use-t.ts'

export function Bootstrap(): ReactNode {
  const t = useT()
  const action = useAction('bootstrap')
  const run = useBulkRun(({ type }) => type === 'bootstrap', action.pending)
  const preview = useQuery('bootstrap-preview', {})
  const running = action.pending || Boolean(run?.running)
  // A failure that the run recorded is in its notice already.
  const failure = action.failure && !('bulk' in action.failure) ? action.failure : undefined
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
      <Failed failure={failure} />
    </div>
  )
}
