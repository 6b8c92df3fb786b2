import { Failure, asFailure, causeOf } from '../../base/failure.ts'
import type { Code } from '../../base/failure.ts'
import type { Tacit } from '../../context/tacit.ts'
import { stopsWork } from '../../queue/scheduler.ts'
import { INTERRUPTED, bulkClaim, isCancelRequested, saveBulkRun } from '../../records/bulk-runs.ts'
import type { BulkRun } from '../../records/bulk-runs.ts'
import { deleteClaim, takeClaim, releaseClaim } from '../../records/claims.ts'
import type { OpenRun } from '../../usage/open-run.ts'

const SKIPS: Code[] = [
  'busy',
  'already-analyzed',
  'continuation',
  'not-retained',
  'forgotten',
  'excluded-workspace',
]

/** Whether the turn was left out for a reason that is no fault. */
export const isSkip = (code: Code | ''): boolean => code !== '' && SKIPS.includes(code)

/** Any other failure may be due to one turn. This many in a row are not. */
const MAX_FAILURES_IN_A_ROW = 3
const CANCEL_POLL_MS = 250

/** Analyses of many turns in one run. It publishes its progress, and stops when cancelled or when calls fail. */
export class Bulk {
  /** The work must use this one: its signal also aborts on a cancel. */
  readonly tacit: Tacit
  readonly progress: BulkRun
  lastFailure: Failure | undefined
  readonly run: OpenRun
  readonly #cancel = new AbortController()
  #stoppedBy: Failure | undefined
  #failuresInARow = 0

  constructor(tacit: Tacit, run: OpenRun, type: BulkRun['type'], sessionId: string) {
    this.tacit = { ...tacit, signal: AbortSignal.any([tacit.signal, this.#cancel.signal]) }
    this.run = run
    this.progress = {
      runId: run.id,
      type,
      sessionId,
      startedAt: tacit.now(),
      running: true,
      total: 0,
      done: 0,
      analyzed: 0,
      failed: 0,
      totals: run.totals,
      cause: null,
      cancelRequested: false,
    }
  }

  get cancelled(): boolean {
    return this.#cancel.signal.aborted
  }

  /** Why no further call may be made. */
  get stoppedBy(): Failure | undefined {
    if (this.cancelled) return new Failure('timeout', 'The run was cancelled.', { reason: 'cancelled' })
    if (this.tacit.signal.aborted)
      return new Failure('timeout', INTERRUPTED.detail, { reason: INTERRUPTED.reason })
    return this.#stoppedBy
  }

  stop(failure: Failure): void {
    this.#stoppedBy ??= failure
  }

  /** Runs `work`, listens for a cancel meanwhile, and then saves the outcome. */
  async track<T>(work: () => Promise<T>): Promise<T> {
    const poll = setInterval(() => this.#checkForCancel(), CANCEL_POLL_MS)
    try {
      return await work()
    } catch (error) {
      this.stop(asFailure(error))
      throw error
    } finally {
      clearInterval(poll)
      const failure = this.stoppedBy ?? this.lastFailure
      this.run.stoppedEarly = this.stoppedBy !== undefined
      Object.assign(this.progress, { running: false, cause: failure ? causeOf(failure) : null })
      await this.#publish()
      releaseClaim(this.tacit, bulkClaim(this.run.id))
    }
  }

  /** Returns the outcome of each turn, in order. A turn that was not reached has the failure that stopped the run. */
  async analyseEach<Turn, Result>(
    turns: readonly Turn[],
    concurrency: number,
    analyse: (turn: Turn) => Promise<Result>,
    /** What each counts for in the progress. */
    sizeOf: (turn: Turn) => number = () => 1,
  ): Promise<(Result | Failure)[]> {
    const outcomes = new Map<number, Result | Failure>()
    const waiting = [...turns.entries()]
    this.progress.total = turns.reduce((total, turn) => total + sizeOf(turn), 0)
    await this.#publish()
    const worker = async (): Promise<void> => {
      for (let next = waiting.shift(); next && !this.stoppedBy; next = waiting.shift()) {
        const outcome = await analyse(next[1]).catch(asFailure)
        // A call that the stop itself aborted leaves its turn undone.
        if (outcome instanceof Failure && this.tacit.signal.aborted) return
        outcomes.set(next[0], outcome)
        this.#count(outcome instanceof Failure ? outcome : undefined, sizeOf(next[1]))
        await this.#publish()
        this.#checkForCancel()
      }
    }
    await Promise.all(Array.from({ length: concurrency }, worker))
    return turns.map((_, index) => outcomes.get(index) ?? asFailure(this.stoppedBy))
  }

  #count(failure: Failure | undefined, size: number): void {
    this.progress.done += size
    if (!failure) {
      this.progress.analyzed += size
      this.#failuresInARow = 0
    } else if (!isSkip(failure.code)) {
      this.progress.failed += size
      this.lastFailure = failure
      // Someone is waiting for this run, so it does not sit through a second timeout.
      const fatal = stopsWork(failure.code) || failure.code === 'timeout'
      if (fatal || ++this.#failuresInARow >= MAX_FAILURES_IN_A_ROW) this.stop(failure)
    }
  }

  #checkForCancel(): void {
    if (this.tacit.store.attempt(() => isCancelRequested(this.tacit, this.run.id))) this.#cancel.abort()
  }

  async #publish(): Promise<void> {
    const { tacit } = this
    const progress = Object.assign(this.progress, { totals: this.run.totals })
    if (progress.running) tacit.onProgress({ done: progress.done, total: progress.total })
    // With no turn to analyse there is nothing to show, and the last real outcome stays.
    if (progress.total === 0) return
    await tacit.store
      .write((tx) => {
        saveBulkRun(tacit, tx, progress)
        if (progress.running) takeClaim(tacit, tx, bulkClaim(progress.runId))
        else deleteClaim(tx, bulkClaim(progress.runId))
      })
      .catch((error) => tacit.store.report(error))
  }
}
