import { addDays } from '../base/calendar.ts'
import type { Day } from '../base/calendar.ts'
import { addToBucket, addTotals, totalsOf, zeroTotals } from '../base/totals.ts'
import { billedDay, dayDigests } from '../records/usage/day-index.ts'
import type { DayDigest } from '../records/usage/day-index.ts'
import { SUMMARY_FILE, dayFile } from '../records/usage/files.ts'
import type { Attempt, Run, Summary } from '../records/usage/files.ts'
import type { Store } from '../store/store.ts'

export function countAttempt(summary: Summary, day: Day, run: Run, attempt: Attempt): void {
  const totals = totalsOf(attempt)
  const bucket = (summary.days[day] ??= { ...zeroTotals(), byType: {} })
  addTotals(summary.lifetime, totals)
  addTotals(bucket, totals)
  addToBucket(bucket.byType, run.type, totals)
  addToBucket(summary.byType, run.type, totals)
  addToBucket(summary.byTrigger, run.trigger, totals)
  addToBucket(summary.byModel, attempt.model, totals)
  addToBucket(summary.byProvider, attempt.provider, totals)
  if (attempt.assumedUsd) bucket.assumedUsd = (bucket.assumedUsd ?? 0) + attempt.assumedUsd
  summary.trackingSince = Math.min(summary.trackingSince || Infinity, run.startedAt)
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
export function reconcile(store: Store, summary: Summary, digests: readonly DayDigest[]): void {
  const gap = gaps(summary, digests)
  for (const [day, behind] of gap) {
    if (behind <= 0) continue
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
    // An attempt of Tacit 0.x, read in another zone, may have been counted under the day next to it.
    const nextDoor =
      day in summary.days && attempts.every(({ attempt }) => !attempt.day)
        ? [-1, 1].reduce((sum, step) => sum + Math.max(0, -(gap.get(addDays(day, step)) ?? 0)), 0)
        : 0
    if (behind > nextDoor)
      for (const { run, attempt } of attempts.slice(nextDoor - behind))
        countAttempt(summary, day, run, attempt)
  }
}

function raise(target: object, floor: object): void {
  for (const [key, least] of Object.entries(floor) as [string, number | object][]) {
    const own = Reflect.get(target, key) as typeof least | undefined
    if (typeof own === 'object') raise(own, least as object)
    else if (own === undefined || own < (least as number)) Reflect.set(target, key, least)
  }
}

/** Gives a damaged summary back what its bad fields lost, as far as the day files show it. */
export function restore(store: Store, summary: Summary, digests: readonly DayDigest[]): void {
  const counted = SUMMARY_FILE.empty()
  reconcile(store, counted, digests)
  raise(summary, { ...counted, trackingSince: summary.trackingSince || counted.trackingSince })
}

/** The summary as it should be. It writes nothing. */
export function readSummary(store: Store, digests: readonly DayDigest[] = dayDigests(store)): Summary {
  const { value: summary, damaged } = store.load(SUMMARY_FILE)
  if (!damaged && ![...gaps(summary, digests).values()].some((behind) => behind > 0)) return summary
  const copy = structuredClone(summary)
  if (damaged) restore(store, copy, digests)
  reconcile(store, copy, digests)
  return copy
}
