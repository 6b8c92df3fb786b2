import { addDays } from '../base/calendar.ts'
import type { Day } from '../base/calendar.ts'
import { addToBucket, addTotals, totalsOf, zeroTotals } from '../base/totals.ts'
import { billedDay, dayDigests } from '../records/usage/day-index.ts'
import type { Cell, DayDigest } from '../records/usage/day-index.ts'
import { SUMMARY_FILE, dayFile } from '../records/usage/files.ts'
import type { Attempt, Run, Summary } from '../records/usage/files.ts'
import type { Store } from '../store/store.ts'

type Counted = Pick<Cell, 'day' | 'type' | 'trigger' | 'model' | 'provider' | 'totals'>

function count(summary: Summary, cell: Counted, since: number): void {
  const { day, type, trigger, model, provider, totals } = cell
  const bucket = (summary.days[day] ??= { ...zeroTotals(), byType: {} })
  addTotals(summary.lifetime, totals)
  addTotals(bucket, totals)
  addToBucket(bucket.byType, type, totals)
  addToBucket(summary.byType, type, totals)
  addToBucket(summary.byTrigger, trigger, totals)
  addToBucket(summary.byModel, model, totals)
  addToBucket(summary.byProvider, provider, totals)
  summary.trackingSince = Math.min(summary.trackingSince || Infinity, since)
}

export function countAttempt(summary: Summary, day: Day, run: Run, attempt: Attempt): void {
  const { model, provider } = attempt
  const { type, trigger, startedAt } = run
  count(summary, { day, type, trigger, model, provider, totals: totalsOf(attempt) }, startedAt)
}

/** By day: how many more attempts the files hold than the summary has counted. Negative where they hold fewer. */
function gaps(summary: Summary, digests: readonly DayDigest[]): Map<Day, number> {
  const gap = new Map<Day, number>()
  const add = (day: Day, attempts: number): unknown =>
    gap.set(day, (gap.get(day) ?? -(summary.days[day]?.attempts ?? 0)) + attempts)
  for (const digest of digests) {
    add(digest.day, 0)
    for (const cell of digest.cells) add(cell.day, cell.totals.attempts)
  }
  return gap
}

/**
 * Counts the attempts that are in the day files but not yet in the summary, as after a crash between
 * the two writes. It only adds: the summary outlives day files, and Tacit 0.x cut them to 500 runs.
 */
function reconcile(store: Store, summary: Summary, digests: readonly DayDigest[]): void {
  const gap = gaps(summary, digests)
  for (const [day, behind] of gap) {
    if (behind <= 0) continue
    if (!(day in summary.days)) {
      // The whole day is missing, so the digests are enough and no file is read.
      for (const { cells, startedAt } of digests)
        for (const cell of cells) if (cell.day === day) count(summary, cell, startedAt)
      continue
    }
    const attempts = digests
      .filter((digest) => digest.cells.some((cell) => cell.day === day))
      .flatMap(({ day: fileDay }) =>
        store
          .read(dayFile(fileDay))
          .runs.flatMap((run) =>
            run.attempts
              .filter((attempt) => billedDay(fileDay, run, attempt) === day)
              .map((attempt) => ({ run, attempt })),
          ),
      )
      .toSorted(
        ({ attempt: a }, { attempt: b }) =>
          (a.ordinal ?? 0) - (b.ordinal ?? 0) || a.startedAt + a.durationMs - b.startedAt - b.durationMs,
      )
    // Tacit 0.x may have counted an attempt under the day before or after, if it ran in another time zone.
    const nextDoor = attempts.every(({ attempt }) => !attempt.day)
      ? [-1, 1].reduce((sum, step) => sum + Math.max(0, -(gap.get(addDays(day, step)) ?? 0)), 0)
      : 0
    if (behind > nextDoor)
      for (const { run, attempt } of attempts.slice(nextDoor - behind))
        countAttempt(summary, day, run, attempt)
  }
}

/** Raises each number in `target` to the one in `floor`. With `only`, it touches no other field and adds no bucket. */
export function raise(target: object, floor: object, only?: readonly string[]): void {
  for (const [key, least] of Object.entries(floor) as [string, number | object][]) {
    const own = Reflect.get(target, key) as typeof least | undefined
    if (typeof own === 'object') raise(own, least as object, only)
    else if (only && !only.includes(key)) continue
    else if (own === undefined || own < (least as number)) Reflect.set(target, key, least)
  }
}

function recount(store: Store, digests: readonly DayDigest[]): Summary {
  const counted = SUMMARY_FILE.empty()
  reconcile(store, counted, digests)
  return counted
}

/**
 * Corrects a summary in place from the day files: what its damaged fields lost, the attempts that it lacks,
 * and the totals that an earlier release did not keep.
 */
export function repair(
  store: Store,
  summary: Summary,
  digests: readonly DayDigest[],
  damaged: boolean,
): void {
  if (damaged) {
    const counted = recount(store, digests)
    raise(summary, { ...counted, trackingSince: summary.trackingSince || counted.trackingSince })
  }
  reconcile(store, summary, digests)
  if (!summary.backfilled) raise(summary, recount(store, digests), ['refusedCalls', 'assumedUsd'])
  summary.backfilled = true
}

function isBehind(summary: Summary, digests: readonly DayDigest[]): boolean {
  const needsBackfill = ({ totals }: Cell): boolean => totals.refusedCalls + totals.assumedUsd > 0
  if (!summary.backfilled && digests.some(({ cells }) => cells.some(needsBackfill))) return true
  return [...gaps(summary, digests).values()].some((behind) => behind > 0)
}

/** The summary, correct for the days of `digests`. It writes nothing. */
export function readSummary(store: Store, digests: readonly DayDigest[]): Summary {
  const { value: summary, damaged } = store.load(SUMMARY_FILE)
  if (!damaged && !isBehind(summary, digests)) return summary
  const copy = structuredClone(summary)
  repair(store, copy, digests, damaged)
  return copy
}

/** Reads the whole ledger. A summary that had to be rebuilt is saved, so that only the first reader pays for it. */
export function readLedger(store: Store): { summary: Summary; digests: DayDigest[] } {
  const digests = dayDigests(store)
  const { value, damaged } = store.load(SUMMARY_FILE)
  if (!damaged && isBehind(value, digests)) {
    // Read again under the lock, since another process may have recorded a call or cleared the ledger.
    store.writeIfFree((tx) =>
      repair(store, tx.edit(SUMMARY_FILE), dayDigests(store), tx.isDamaged(SUMMARY_FILE)),
    )
  }
  return { summary: readSummary(store, digests), digests }
}
