import { sumTotals, totalsOf } from '../base/totals.ts'
import { billedDay, dayDigests, listDays } from '../records/usage/day-index.ts'
import { SUMMARY_FILE, dayFile } from '../records/usage/files.ts'
import type { Run } from '../records/usage/files.ts'
import type { Store, Transaction } from '../store/store.ts'
import { countAttempt, raise, readSummary } from './summary.ts'

/** The run as it is now, with any attempts that only its earlier record has. */
function joined(earlier: Run | undefined, run: Run): Run {
  const lost = earlier?.attempts.filter(({ id }) => !run.attempts.some((attempt) => attempt.id === id)) ?? []
  const attempts = [...lost, ...run.attempts]
  return lost.length === 0 ? run : { ...run, attempts, totals: sumTotals(attempts.map(totalsOf)) }
}

/** Adds a backup's ledger to the store's. Nothing is taken out, since what was spent still counts against the limits. */
export function mergeLedger(store: Store, tx: Transaction, backup: Store): void {
  const [ownDays, backupDays] = [listDays(store), listDays(backup)]
  if (backupDays.length === 0 && !backup.stamp(SUMMARY_FILE.name)) return
  const own = readSummary(store, dayDigests(store))
  const summary = structuredClone(readSummary(backup, dayDigests(backup)))
  const counted = new Set(Object.keys(summary.days))

  for (const day of new Set([...ownDays, ...backupDays])) {
    const runs = new Map(backup.read(dayFile(day)).runs.map((run) => [run.runId, run]))
    // The backup's summary still counts a day whose file had expired.
    const hadExpired = !backupDays.includes(day) && counted.has(day)
    for (const run of store.read(dayFile(day)).runs) {
      const earlier = runs.get(run.runId)
      for (const attempt of hadExpired ? [] : run.attempts) {
        if (!earlier?.attempts.some(({ id }) => id === attempt.id))
          countAttempt(summary, billedDay(day, run, attempt), run, attempt)
      }
      runs.set(run.runId, joined(earlier, run))
    }
    if (backupDays.includes(day))
      tx.edit(dayFile(day)).runs = [...runs.values()].toSorted((a, b) => a.startedAt - b.startedAt)
  }
  const trackingSince = Math.min(summary.trackingSince || own.trackingSince, own.trackingSince || Infinity)
  // Days that have expired here since the backup are only in the store's own summary.
  raise(summary, own)
  tx.put(SUMMARY_FILE, { ...summary, trackingSince })
}
