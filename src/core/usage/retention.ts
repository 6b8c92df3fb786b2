import { addDays, dayOf } from '../calendar.ts'
import type { Day } from '../calendar.ts'
import type { Tacit } from '../context.ts'
import { settingsOf } from '../settings/settings.ts'
import type { Transaction } from '../store/store.ts'
import { Books } from './books.ts'
import { listDays } from './day-index.ts'
import { SUMMARY_FILE, dayFile } from './schema.ts'

const SUMMARY_DAYS = 400

function removeDays(tx: Transaction, days: readonly Day[]): void {
  for (const day of days) {
    tx.remove(dayFile(day).name)
    tx.run('DELETE FROM usageDays WHERE day = ?', day)
  }
}

/** Keeps today and the `costHistoryDays` days before it. The summary is made whole before any file goes. */
export function expireUsage(tacit: Tacit, tx: Transaction): void {
  const days = listDays(tacit.store)
  if (days.length === 0) return
  const today = dayOf(tacit.now())
  const { summary } = new Books(tacit, tx, true)
  const firstKept = addDays(today, -settingsOf(tacit).costHistoryDays)
  removeDays(
    tx,
    days.filter((day) => day < firstKept),
  )
  for (const day of Object.keys(summary.days))
    if (day <= addDays(today, -SUMMARY_DAYS)) delete summary.days[day]
}

export function clearUsage(tacit: Tacit): Promise<{ removed: number; trackingSince: number }> {
  return tacit.store.write((tx) => {
    const days = listDays(tacit.store)
    const trackingSince = tacit.now()
    tx.put(SUMMARY_FILE, { ...SUMMARY_FILE.empty(), trackingSince })
    removeDays(tx, days)
    return { removed: days.length, trackingSince }
  })
}
