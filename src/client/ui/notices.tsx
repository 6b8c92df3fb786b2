import type { ReactNode } from 'react'
import type { Name, Success } from '../../core/operations/table.ts'
import { describeBulk } from '../../core/operations/views/bulk.ts'
import type { Tone } from '../../core/operations/views/parts.ts'
import type { Explained } from '../../core/operations/views/sentences.ts'
import type { BulkRun } from '../../core/records/bulk-runs.ts'
import { useAction } from '../api.ts'
import type { Read } from '../api.ts'
import { explain, formatTime, t } from '../words/phrases.ts'
import { withLabels } from '../words/setting-labels.ts'
import { Button, Icon } from './controls.tsx'

export function Notice({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  if (!children) return null
  return (
    <div className="tc-notice" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      {children}
    </div>
  )
}

/** Says what went wrong and what to do. Renders nothing if there is no failure. */
export function Failed({ failure, children }: { failure?: Explained; children?: ReactNode }): ReactNode {
  if (!failure) return null
  return (
    <Notice tone="bad">
      <span className="tc-grow">
        {explain(failure)} {failure.code === 'looks-secret' && t('secret.again')}
      </span>
      {children}
    </Notice>
  )
}

export function Waiting({ children }: { children: string }): ReactNode {
  return (
    <p className="tc-row tc-hint" role="status">
      <Icon name="spinner" />
      {children}
    </p>
  )
}

interface LoadedProps<N extends Name> {
  read: Read<N>
  children: (data: Success<N>) => ReactNode
}

/** The loading and failed states of a read, around what it shows once it has data. */
export function Loaded<N extends Name>({
  read: { data, failure, refresh },
  children,
}: LoadedProps<N>): ReactNode {
  return (
    <>
      <Failed failure={failure}>
        <Button onClick={refresh}>{t('retry')}</Button>
      </Failed>
      {data ? children(data) : !failure && <Waiting>{t('loading')}</Waiting>}
    </>
  )
}

/** A failure that the run recorded is in its `BulkNotice` already. */
export const unrecorded = (failure?: Explained): Explained | undefined =>
  failure && 'bulk' in failure ? undefined : failure

/** A running bootstrap or batch with its Cancel button, or the outcome of one that has ended. */
export function BulkNotice({ run }: { run: BulkRun }): ReactNode {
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
          <span className="tc-hint">{formatTime(run.startedAt)}</span>
        )}
      </Notice>
      {run.running && <progress aria-label={t(`run.${run.type}`)} value={run.done} max={run.total} />}
      <Failed failure={cancel.failure} />
    </>
  )
}
