import { addDays, dayOf } from '../base/calendar.ts'
import type { Day } from '../base/calendar.ts'
import { sumTotals, totalsOf } from '../base/totals.ts'
import type { Tacit } from '../context/tacit.ts'
import { claimsUnder, deleteClaim } from '../records/claims.ts'
import { readFact } from '../records/facts.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { dayDigests, listDays, removeDay } from '../records/usage/day-index.ts'
import { SUMMARY_FILE, dayFile } from '../records/usage/files.ts'
import type { Attempt, Run, Summary } from '../records/usage/files.ts'
import type { Store, Transaction } from '../store/store.ts'
import { countAttempt, repair } from './summary.ts'

export const RUN_CLAIM = 'run:'

/** What a run's claim holds: its calls in flight, as they would be recorded if the process died now. */
export interface OpenCalls {
  day: Day
  calls: Attempt[]
}

/** Closes a run whose process died. It is never a success, even if every attempt was. */
export function abandoned(run: Run): Run {
  const ends = run.attempts.map((attempt) => attempt.startedAt + attempt.durationMs)
  const status = run.attempts.some((attempt) => attempt.status !== 'failed') ? 'partial' : 'failed'
  return { ...run, status, endedAt: Math.max(run.startedAt, ...ends) }
}

/** The ledger inside a transaction. Creating it repairs what a crash left: the summary, and runs still `running`. */
export class Books {
  readonly summary: Summary
  /** The worst case of every call in flight, in any process. */
  readonly reservedUsd: number
  readonly #tx: Transaction
  readonly #store: Store

  /** Checks the summary against the last three day files, or against all of them if `whole`. */
  constructor(tacit: Tacit, tx: Transaction, whole = false) {
    const { store } = tacit
    this.#tx = tx
    this.#store = store
    this.summary = tx.edit(SUMMARY_FILE)
    const damaged = tx.isDamaged(SUMMARY_FILE)
    const { trackingSince, backfilled } = this.summary
    const from = whole || damaged || !trackingSince || !backfilled ? '' : addDays(dayOf(tacit.now()), -2)
    const digests = dayDigests(store, listDays(store, from))
    repair(store, this.summary, digests, damaged)

    const claims = claimsUnder<OpenCalls>(tacit, RUN_CLAIM)
    const live = new Map(claims.filter((claim) => claim.live).map(({ key, data }) => [key, data.calls]))
    this.reservedUsd = [...live.values()].flat().reduce((sum, call) => sum + (call.assumedUsd ?? 0), 0)
    for (const { key, data } of claims.filter((claim) => !claim.live)) {
      this.#closeAbandoned(data.day, key.slice(RUN_CLAIM.length), data.calls)
      deleteClaim(tx, key)
    }
    for (const { day, running } of digests) {
      for (const runId of running) if (!live.has(RUN_CLAIM + runId)) this.#closeAbandoned(day, runId, [])
    }
  }

  find(day: Day, runId: string): Run | undefined {
    if (!this.#store.stamp(dayFile(day).name)) return undefined
    return this.#tx.edit(dayFile(day)).runs.find((run) => run.runId === runId)
  }

  /** Writes a run, and counts those of its attempts that the file does not have yet. */
  file(day: Day, run: Run): void {
    const { runs } = this.#tx.edit(dayFile(day))
    const index = runs.findLastIndex(({ runId }) => runId === run.runId)
    const attempts = [...(runs[index]?.attempts ?? [])]
    const { trackingSince } = this.summary
    for (const attempt of run.attempts) {
      if (attempts.some(({ id }) => id === attempt.id)) continue
      const billedOn = attempt.day ?? day
      attempts.push({ ...attempt, ordinal: (this.summary.days[billedOn]?.attempts ?? 0) + 1 })
      countAttempt(this.summary, billedOn, run, attempt)
    }
    const filed = { ...run, attempts, totals: sumTotals(attempts.map(totalsOf)) }
    if (index >= 0) runs[index] = filed
    else runs.splice(runs.findLastIndex(({ startedAt }) => startedAt <= run.startedAt) + 1, 0, filed)
    // A run that began before the ledger was cleared must not move its start back.
    this.summary.trackingSince = trackingSince || run.startedAt
  }

  /** Takes out a run that turned out to make no call. */
  withdraw(day: Day, runId: string): void {
    if (!this.find(day, runId)) return
    const file = this.#tx.edit(dayFile(day))
    file.runs = file.runs.filter((run) => run.runId !== runId)
  }

  #closeAbandoned(day: Day, runId: string, calls: Attempt[]): void {
    const run = this.find(day, runId)
    if (run?.status === 'running')
      this.file(day, abandoned({ ...run, attempts: [...run.attempts, ...calls] }))
  }
}

/** The `Books` constructor does the work. */
export function closeAbandonedRuns(tacit: Tacit, tx: Transaction): void {
  new Books(tacit, tx)
}

const SUMMARY_DAYS = 400

/**
 * The day that ages are counted from. A clock that has jumped ahead may be wrong, and deleting cannot be undone,
 * so after a gap this is the last day on which Tacit ran. The new date is trusted from the next day on.
 */
export function trustedDay({ store, now }: Tacit): Day {
  const today = dayOf(now())
  const earlier = [...listDays(store), readFact(store, 'tidiedOn') ?? ''].filter((day) => day && day < today)
  const last = earlier.toSorted().at(-1) ?? today
  return addDays(last, 1) < today ? last : today
}

/** Keeps today and the `costHistoryDays` days before it. The summary is brought up to date before any file goes. */
export function expireUsage(tacit: Tacit, tx: Transaction): void {
  const days = listDays(tacit.store)
  if (days.length === 0) return
  const today = trustedDay(tacit)
  const { summary } = new Books(tacit, tx, true)
  const firstKept = addDays(today, -settingsOf(tacit).costHistoryDays)
  for (const day of days) if (day < firstKept) removeDay(tx, day)
  for (const day of Object.keys(summary.days))
    if (day <= addDays(today, -SUMMARY_DAYS)) delete summary.days[day]
}

export function clearUsage(tacit: Tacit): Promise<{ removed: number; trackingSince: number }> {
  return tacit.store.write((tx) => {
    const days = listDays(tacit.store)
    const trackingSince = tacit.now()
    tx.put(SUMMARY_FILE, { ...SUMMARY_FILE.empty(), trackingSince })
    for (const day of days) removeDay(tx, day)
    return { removed: days.length, trackingSince }
  })
}
