import { tokenCount, zeroTotals } from '../../base/totals.ts'
import type { Tacit } from '../../context/tacit.ts'
import { bulkRuns } from '../../records/bulk-runs.ts'
import type { BulkRun } from '../../records/bulk-runs.ts'
import { isClaimed } from '../../records/claims.ts'

export const BOOTSTRAP_CLAIM = 'bootstrap'

/** The `bootstrap` field of `state`, in the shape that Tacit 0.x gave it. */
export interface BootstrapProgress {
  running: boolean
  done: number
  total: number
  startedAt: number
  runId: string
  billedCalls: number
  unpricedCalls: number
  usdKnown: number
  tokensTotal: number
}

function progressOf(running: boolean, run?: BulkRun): BootstrapProgress {
  const { done = 0, total = 0, startedAt = 0, runId = '', totals = zeroTotals() } = run ?? {}
  const { billedCalls, unpricedCalls, usdKnown, tokens } = totals
  return {
    running,
    done,
    total,
    startedAt,
    runId,
    billedCalls,
    unpricedCalls,
    usdKnown,
    tokensTotal: tokenCount(tokens),
  }
}

export const noProgress = (): BootstrapProgress => progressOf(false)

/** Of the bootstrap that any process is running, or else of the last one. */
export function bootstrapProgress(tacit: Tacit): BootstrapProgress {
  const running = isClaimed(tacit, BOOTSTRAP_CLAIM)
  const run = bulkRuns(tacit).find(({ type }) => type === 'bootstrap')
  // While a new bootstrap is still choosing its turns, the stored run is the one before it.
  return progressOf(running, running && !run?.running ? undefined : run)
}
