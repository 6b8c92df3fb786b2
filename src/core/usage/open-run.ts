import { dayOf } from '../base/calendar.ts'
import { Failure } from '../base/failure.ts'
import { runId } from '../base/ids.ts'
import type { Reply, Route } from '../base/route.ts'
import { sumTotals, totalsOf } from '../base/totals.ts'
import type { Totals } from '../base/totals.ts'
import type { Tacit } from '../context/tacit.ts'
import { deleteClaim, takeClaim, releaseClaim } from '../records/claims.ts'
import { clearFailingCalls, noteFailedCall } from '../records/failing-calls.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { newRun } from '../records/usage/files.ts'
import type { Attempt, Run } from '../records/usage/files.ts'
import type { RunType } from '../records/usage/kinds.ts'
import type { Transaction } from '../store/store.ts'
import { Books, RUN_CLAIM } from './books.ts'
import type { OpenCalls } from './books.ts'
import { noteRoute } from './estimate.ts'
import { gaugesOf, requireRoom } from './limits.ts'
import { ASSUMED_RATES } from './price-cards.ts'
import { costOf, quoteFor, worstCostOf } from './pricing.ts'
import { ledgerWorkspace } from './runs.ts'

export interface RunSubject {
  type: RunType
  trigger: string
  sessionId?: string
  turn?: number
  cwd?: string
}

export type RunSummary = Pick<Run, 'runId' | 'type' | 'status'> & Totals

/** A result with the run that paid for it: null if it made no call. */
export type WithRun<T> = T & { run: RunSummary | null }

export interface CallPlan extends Route, Pick<Attempt, 'op' | 'reasoningEffort' | 'sessionId' | 'turn'> {
  /** The folder that the call is about, if the run has none of its own. */
  cwd: string | undefined
  /** The most tokens that the call can use. */
  maxInput: number
  maxOutput: number
  /** Throws to refuse the call. It runs under the lock, and nothing is awaited between that and the call. */
  admit: () => void
}

/**
 * `to-repair` gets a second call. `rejected` was well formed, but wrong. `stopped` is an abort by Tacit or the user.
 * A `Failure` says why the model gave nothing that could be used.
 */
type Outcome = 'usable' | 'to-repair' | 'rejected' | 'stopped' | Failure

/** Records how a call ended, and releases its reservation. */
type Settle = (reply: Reply, outcome: Outcome) => Promise<void>

/** A write fails, for example, if the database is replaced in the middle of it. The next one then succeeds. */
const SAVE_TRIES = 3

/** A run in progress. It is first written with its first call, so work that makes no call leaves no run. */
export class OpenRun {
  /** Set by work that left part of its job undone, so that the run is not recorded as a success. */
  stoppedEarly = false
  readonly #tacit: Tacit
  readonly #run: Run
  readonly #inFlight = new Set<Attempt>()
  /** Ended calls that are not on disk yet. The others are never written again, so that clearing the ledger is final. */
  readonly #unsaved = new Set<Attempt>()
  #calls = 0
  #answered = false
  /** A call failed, and no repair was to follow. */
  #flawed = false
  #opened = false

  constructor(tacit: Tacit, { type, trigger, sessionId, turn, cwd = '' }: RunSubject) {
    const startedAt = tacit.now()
    const workspace = ledgerWorkspace(tacit, cwd)
    this.#tacit = tacit
    this.#run = newRun({ runId: runId(startedAt), type, trigger, startedAt, sessionId, turn, workspace })
  }

  get id(): string {
    return this.#run.runId
  }

  get results(): Record<string, number> {
    return this.#run.results
  }

  get totals(): Totals {
    return sumTotals(this.#run.attempts.map(totalsOf))
  }

  /** Whether any call was billed, or may have been. */
  get spent(): boolean {
    return this.#run.attempts.some((attempt) => attempt.usage || attempt.assumedUsd !== undefined)
  }

  /** Reserves the call's worst case under the limits, or throws `budget-exceeded`. */
  async reserve({ maxInput, maxOutput, admit, cwd, ...plan }: CallPlan): Promise<Settle> {
    const tacit = this.#tacit
    const settings = settingsOf(tacit)
    const startedAt = tacit.now()
    tacit.prices.refreshIfStale(startedAt, tacit.signal)
    const quote = quoteFor(settings.prices, tacit.prices, plan, startedAt)
    const rates = quote?.rates ?? ASSUMED_RATES
    const worstUsd = worstCostOf(maxInput, maxOutput, rates)
    const call: Attempt = {
      id: `${this.id}:${this.#calls++}`,
      ...plan,
      ...(cwd && { workspace: ledgerWorkspace(tacit, cwd) }),
      startedAt,
      day: dayOf(startedAt),
      durationMs: 0,
      finish: '',
      status: 'failed',
      code: 'INTERRUPTED',
      usage: null,
      priced: null,
      assumedUsd: worstUsd,
    }
    try {
      await tacit.store.write((tx) => {
        admit()
        const books = new Books(tacit, tx)
        const limits = gaugesOf('Limit', settings, books.summary, dayOf(startedAt))
        requireRoom(limits, books.reservedUsd + worstUsd)
        this.#run.model ||= plan.model
        this.#run.provider ||= plan.provider
        this.#inFlight.add(call)
        if (settings.model === 'session') noteRoute(tacit, tx, plan, startedAt, quote)
        this.#save(tx, books)
      })
    } catch (error) {
      this.#inFlight.delete(call)
      throw error
    }
    this.#opened = true

    return async ({ usage, finish, failure, model = plan.model }, outcome) => {
      const { harnessCode = '', refused = false, unsent } = failure ?? {}
      const code = outcome === 'usable' ? '' : harnessCode || 'UNUSABLE_ANSWER'
      const billed =
        model === plan.model ? quote : quoteFor(settings.prices, tacit.prices, { ...plan, model }, startedAt)
      const priced = usage && billed && { ...billed, usd: costOf(usage, billed.rates) }
      const status = code ? 'failed' : usage ? 'ok' : 'unmetered'
      const assumedUsd = usage ? (priced ? undefined : costOf(usage, rates)) : refused ? undefined : worstUsd
      const durationMs = Math.max(0, tacit.now() - startedAt)
      const attempt: Attempt = { ...call, model, finish, code, durationMs, status, usage, priced, assumedUsd }
      if (!unsent) {
        this.#run.attempts.push(attempt)
        this.#unsaved.add(attempt)
      }
      this.#flawed ||= outcome !== 'usable' && outcome !== 'to-repair'
      this.#inFlight.delete(call)
      this.#answered ||= outcome === 'usable'
      await this.#saveOrReport((tx) => {
        if (outcome instanceof Failure) noteFailedCall(tacit, tx, outcome, refused)
        else if (outcome === 'usable' || outcome === 'rejected') clearFailingCalls(tx)
      })
    }
  }

  /** Returns null if the run made no call, unless `evenIfEmpty`: then it closes as a success. */
  async close(evenIfEmpty = false): Promise<RunSummary | null> {
    if (!this.#opened && !evenIfEmpty) {
      releaseClaim(this.#tacit, RUN_CLAIM + this.id)
      return null
    }
    const run = this.#run
    const flawless = !this.stoppedEarly && !this.#flawed
    run.status = this.#opened && !this.#answered ? 'failed' : flawless ? 'success' : 'partial'
    run.endedAt = this.#tacit.now()
    await this.#saveOrReport()
    releaseClaim(this.#tacit, RUN_CLAIM + this.id)
    if (this.#opened && run.attempts.length === 0) return null
    return { runId: run.runId, type: run.type, status: run.status, ...this.totals }
  }

  /** Never rejects, so that an answer that was paid for is still used. The next save writes what this one could not. */
  async #saveOrReport(more?: (tx: Transaction) => void): Promise<void> {
    const { store } = this.#tacit
    for (let tries = 1; ; tries++) {
      try {
        const saved = await store.write((tx) => {
          more?.(tx)
          return this.#save(tx, new Books(this.#tacit, tx))
        })
        for (const attempt of saved) this.#unsaved.delete(attempt)
        return
      } catch (error) {
        if (tries === SAVE_TRIES) return store.report(error)
      }
    }
  }

  /** Returns the attempts that it wrote. */
  #save(tx: Transaction, books: Books): Attempt[] {
    const open: OpenCalls = { day: dayOf(this.#run.startedAt), calls: [...this.#inFlight] }
    const attempts = [...this.#unsaved]
    const isEmpty = this.#opened && attempts.length + open.calls.length === 0
    // With nothing new to record, a run that was cleared from the ledger stays out of it.
    if (isEmpty && this.#run.attempts.length === 0) books.withdraw(open.day, this.id)
    else if (!isEmpty || books.find(open.day, this.id)) books.file(open.day, { ...this.#run, attempts })
    if (this.#run.status === 'running') takeClaim(this.#tacit, tx, RUN_CLAIM + this.id, open)
    else deleteClaim(tx, RUN_CLAIM + this.id)
    return attempts
  }
}

/** Runs `work` as one run, which is closed however the work ends. A `Failure` is rethrown with the run in its fields. */
export async function withRun<T>(
  tacit: Tacit,
  subject: RunSubject,
  work: (run: OpenRun) => Promise<T>,
): Promise<WithRun<T>> {
  const run = new OpenRun(tacit, subject)
  const result = await work(run).catch(async (error) => {
    const summary = await run.close()
    throw error instanceof Failure ? error.with({ run: summary }) : error
  })
  return { ...result, run: await run.close() }
}
