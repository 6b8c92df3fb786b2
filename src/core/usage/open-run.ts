import { dayOf } from '../base/calendar.ts'
import { Failure } from '../base/failure.ts'
import { runId } from '../base/ids.ts'
import type { Route } from '../base/route.ts'
import { sumTotals, totalsOf, zeroTokens, zeroTotals } from '../base/totals.ts'
import type { Tokens, Totals } from '../base/totals.ts'
import type { Tacit } from '../context/tacit.ts'
import { deleteClaim, holdClaim, letGo } from '../records/claims.ts'
import { noteCallEnd } from '../records/failing-calls.ts'
import type { CallFailure } from '../records/failing-calls.ts'
import { settingsOf } from '../records/settings/settings.ts'
import type { Attempt, Run } from '../records/usage/files.ts'
import type { RunType } from '../records/usage/kinds.ts'
import type { Transaction } from '../store/store.ts'
import { workspaceName } from '../store/workspaces.ts'
import { Books, RUN_CLAIM, statusOf } from './books.ts'
import type { OpenCalls } from './books.ts'
import { limitsOf, requireRoom } from './limits.ts'
import { assumedRates } from './price-cards.ts'
import { costOf, quoteFor } from './pricing.ts'

export interface RunSubject {
  type: RunType
  trigger: string
  sessionId?: string
  turn?: number
  cwd?: string
}

export type RunSummary = Pick<Run, 'runId' | 'type' | 'status'> & Totals

export interface CallPlan extends Route {
  op: string
  reasoningEffort: string | null
  sessionId: string
  turn: number | null
  /** The most tokens that the call can use. */
  maxInput: number
  maxOutput: number
  /** Throws to refuse the call. It runs under the lock, and nothing is awaited between that and the call. */
  admit: () => void
}

export interface CallEnd {
  failed: boolean
  finish: string
  code: string
  usage: Tokens | null
  /** The provider turned the call down, or never got it, so there is nothing to pay. */
  refused: boolean
  /** Why the model gave no answer. Unset if it gave one, usable or not. */
  failure: Omit<CallFailure, 'refused'> | undefined
}

/** A run in progress. It reaches the ledger with its first call, so work that makes none leaves no run. */
export class OpenRun {
  readonly #tacit: Tacit
  readonly #run: Run
  readonly #inFlight = new Set<Attempt>()
  #calls = 0
  #opened = false

  constructor(tacit: Tacit, { type, trigger, sessionId = '', turn, cwd = '' }: RunSubject) {
    const startedAt = tacit.now()
    this.#tacit = tacit
    this.#run = {
      runId: runId(startedAt),
      type,
      trigger,
      startedAt,
      endedAt: 0,
      status: 'running',
      sessionId,
      turn: turn ?? null,
      workspace: workspaceName(cwd),
      model: '',
      provider: '',
      results: {},
      attempts: [],
      totals: zeroTotals(),
    }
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

  /** Whether any call was billed or answered. */
  get spent(): boolean {
    return this.#run.attempts.some((attempt) => attempt.usage || attempt.status !== 'failed')
  }

  /**
   * Sets the call's worst case aside under the limits, or throws `budget-exceeded`. The function it
   * answers records how the call ended, and frees the rest.
   */
  async reserve({ maxInput, maxOutput, admit, ...plan }: CallPlan): Promise<(end: CallEnd) => Promise<void>> {
    const tacit = this.#tacit
    const settings = settingsOf(tacit)
    const startedAt = tacit.now()
    tacit.prices.refreshIfStale(startedAt, tacit.signal)
    const quote = quoteFor(settings.prices, tacit.prices, plan, startedAt)
    const rates = quote?.rates ?? assumedRates(plan.model, startedAt)
    const worst = { ...zeroTokens(), inputTokens: maxInput, outputTokens: maxOutput }
    const worstUsd = costOf(worst, { ...rates, cacheMiss: Math.max(rates.cacheMiss, rates.cacheHit) })
    const call: Attempt = {
      id: `${this.id}:${this.#calls++}`,
      ...plan,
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
        requireRoom(limitsOf(settings, books.summary, dayOf(startedAt)), books.reservedUsd + worstUsd)
        this.#run.model ||= plan.model
        this.#run.provider ||= plan.provider
        this.#inFlight.add(call)
        this.#save(tx, books)
      })
    } catch (error) {
      this.#inFlight.delete(call)
      throw error
    }
    this.#opened = true

    return async ({ failed, refused, failure, usage, ...end }) => {
      const priced = usage && quote && { ...quote, usd: costOf(usage, quote.rates) }
      const status = failed ? 'failed' : usage ? 'ok' : 'unmetered'
      const assumedUsd = usage ? (priced ? undefined : costOf(usage, rates)) : refused ? undefined : worstUsd
      const durationMs = Math.max(0, tacit.now() - startedAt)
      this.#run.attempts.push({ ...call, ...end, durationMs, status, usage, priced, assumedUsd })
      this.#inFlight.delete(call)
      await this.#saveOrReport((tx) => noteCallEnd(tacit.store, tx, failure && { ...failure, refused }))
    }
  }

  /** Null when the run made no call, unless `evenIfEmpty`: then it closes as a success. */
  async close(evenIfEmpty = false): Promise<RunSummary | null> {
    if (!this.#opened && !evenIfEmpty) {
      letGo(this.#tacit, RUN_CLAIM + this.id)
      return null
    }
    const run = this.#run
    const failed = run.attempts.filter((attempt) => attempt.status === 'failed').length
    run.status = this.#opened ? statusOf(run.attempts.length, failed) : 'success'
    run.endedAt = this.#tacit.now()
    await this.#saveOrReport()
    letGo(this.#tacit, RUN_CLAIM + this.id)
    return { runId: run.runId, type: run.type, status: run.status, ...this.totals }
  }

  /** An answer that was paid for is still used if this fails; the next save files what this one could not. */
  async #saveOrReport(more?: (tx: Transaction) => void): Promise<void> {
    const { store } = this.#tacit
    await store
      .write((tx) => {
        this.#save(tx, new Books(this.#tacit, tx))
        more?.(tx)
      })
      .catch((error) => store.report(error))
  }

  #save(tx: Transaction, books: Books): void {
    const open: OpenCalls = { day: dayOf(this.#run.startedAt), calls: [...this.#inFlight] }
    books.file(open.day, this.#run)
    if (this.#run.status === 'running') holdClaim(this.#tacit, tx, RUN_CLAIM + this.id, open)
    else deleteClaim(tx, RUN_CLAIM + this.id)
  }
}

/** Runs `work` as one run, which is closed however the work ends. A failure carries the run too. */
export async function withRun<T>(
  tacit: Tacit,
  subject: RunSubject,
  work: (run: OpenRun) => Promise<T>,
): Promise<T & { run: RunSummary | null }> {
  const run = new OpenRun(tacit, subject)
  let result: T
  try {
    result = await work(run)
  } catch (error) {
    const summary = await run.close()
    throw error instanceof Failure
      ? new Failure(error.code, error.message, { ...error.fields, run: summary })
      : error
  }
  return { ...result, run: await run.close() }
}
