import { useEffect } from 'react'
import type { BulkRun } from '../../core/records/bulk-runs.ts'
import { refreshAll } from './query.ts'
import { POLL_MS, useQuery } from './use-query.ts'

const PROGRESS_POLL_MS = 700

/**
 * The latest bootstrap or batch that `isWanted` accepts, whichever page or process started it. It is polled
 * quickly while it runs, and while `starting` says that this page has just asked for one.
 */
export function useBulkRun(isWanted: (run: BulkRun) => boolean, starting: boolean): BulkRun | undefined {
  const run = useQuery('bulk', {}).data?.runs.find(isWanted)
  const running = Boolean(run?.running)
  useQuery('bulk', {}, starting || running ? PROGRESS_POLL_MS : POLL_MS)
  // When it ends, the reports, the directives and the usage have changed.
  useEffect(() => (running ? () => void refreshAll() : undefined), [running])
  return starting && !running ? undefined : run
}
