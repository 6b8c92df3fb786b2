import type { ReactNode } from 'react'
import { describeBulk } from '../../core/operations/views/bulk.ts'
import type { BulkRun } from '../../core/records/bulk-runs.ts'
import { useAction } from '../api/use-action.ts'
import { formatTime, withLabels } from '../words/phrases.ts'
import { useT } from '../words/use-t.ts'
import { Button } from './button.tsx'
import { Failed, Notice } from './notice.tsx'

/** A running bootstrap or batch with its Cancel button, or the outcome of one that has ended. */
export function BulkNotice({ run }: { run: BulkRun }): ReactNode {
  const t = useT()
  const cancel = useAction('bulk-cancel')
  const { tone, text } = describeBulk(t, run)
  return (
    <>
      <Notice tone={tone}>
        <span className="tc-grow">{withLabels(t, text)}</span>
        {run.running ? (
          <Button
            busy={cancel.pending || run.cancelRequested}
            onClick={() => cancel.run({ runId: run.runId })}
          >
            {t('cancel')}
          </Button>
        ) : (
          <span className="tc-hint">{formatTime(t, run.startedAt)}</span>
        )}
      </Notice>
      {run.running && <progress aria-label={t(`run.${run.type}`)} value={run.done} max={run.total} />}
      <Failed failure={cancel.failure} />
    </>
  )
}
