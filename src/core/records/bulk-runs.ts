import type { Cause } from '../base/failure.ts'
import { tokenCount, zeroTotals } from '../base/totals.ts'
import type { Totals } from '../base/totals.ts'
import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'
import { isClaimed } from './claims.ts'
import { readJsonFact, writeFact } from './facts.ts'

/** The progress of a bootstrap, a batch or listening to past messages, and then its outcome. Any process can read it or cancel it. */
export interface BulkRun {
  runId: string
  type: 'bootstrap' | 'analysis-batch' | 'listening'
  /** Empty for a bootstrap over all conversations. */
  sessionId: string
  startedAt: number
  running: boolean
  /** Of the `total` turns, `done` have been analysed, been skipped or failed. */
  total: number
  done: number
  analyzed: number
  failed: number
  totals: Totals
  /** Why it stopped early or, if it did not, why its last failed turn failed. */
  cause: Cause | null
  cancelRequested: boolean
}

const KEPT = 10

export const INTERRUPTED: Cause = { code: 'timeout', detail: 'The run was stopped.', reason: 'interrupted' }

export const bulkClaim = (runId: string): string => `bulk:${runId}`

const stored = ({ store }: Tacit): BulkRun[] => readJsonFact(store, 'bulkRuns') ?? []

/** The latest ones, newest first. One whose process has died is returned as interrupted. */
export function bulkRuns(tacit: Tacit): BulkRun[] {
  return stored(tacit).map((run) =>
    run.running && !isClaimed(tacit, bulkClaim(run.runId))
      ? { ...run, running: false, cause: INTERRUPTED }
      : run,
  )
}

export function isCancelRequested(tacit: Tacit, runId: string): boolean {
  return stored(tacit).some((run) => run.runId === runId && run.cancelRequested)
}

export function saveBulkRun(tacit: Tacit, tx: Transaction, run: BulkRun): void {
  const saved = { ...run, cancelRequested: isCancelRequested(tacit, run.runId) }
  const runs = bulkRuns(tacit)
  const index = runs.findIndex(({ runId }) => runId === run.runId)
  const all = index < 0 ? [saved, ...runs] : runs.with(index, saved)
  writeFact(tx, 'bulkRuns', JSON.stringify(all.filter(({ running }, place) => running || place < KEPT)))
}

/** Asks one run to stop, or every running one. Returns how many were asked. */
export function requestCancel(tacit: Tacit, tx: Transaction, runId: string | undefined): number {
  const runs = bulkRuns(tacit)
  const chosen = runs.filter((run) => run.running && run.runId === (runId ?? run.runId))
  for (const run of chosen) run.cancelRequested = true
  writeFact(tx, 'bulkRuns', JSON.stringify(runs))
  return chosen.length
}

export const BOOTSTRAP_CLAIM = 'bootstrap'

/** The `bootstrap` field of `state`, in the shape that Tacit 0.x gave it. */
interface BootstrapProgress
  extends
    Pick<BulkRun, 'running' | 'done' | 'total' | 'startedAt' | 'runId'>,
    Pick<Totals, 'billedCalls' | 'unpricedCalls' | 'usdKnown'> {
  tokensTotal: number
}

/** Of the bootstrap that any process is running, or else of the last one. All zeros if the store cannot be read. */
export function bootstrapProgress(tacit: Tacit): BootstrapProgress {
  const running = tacit.store.attempt(() => isClaimed(tacit, BOOTSTRAP_CLAIM)) ?? false
  const last = tacit.store.attempt(() => bulkRuns(tacit))?.find(({ type }) => type === 'bootstrap')
  // While a new bootstrap is still choosing its turns, the stored run is the one before it.
  const run = running && !last?.running ? undefined : last
  const { done = 0, total = 0, startedAt = 0, runId = '', totals = zeroTotals() } = run ?? {}
  const { billedCalls, unpricedCalls, usdKnown, tokens } = totals
  const cost = { billedCalls, unpricedCalls, usdKnown, tokensTotal: tokenCount(tokens) }
  return { running, done, total, startedAt, runId, ...cost }
}
