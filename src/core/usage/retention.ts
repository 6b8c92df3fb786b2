import { addDays, dayOf } from '../base/calendar.ts'
import type { Tacit } from '../context/tacit.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { listDays, removeDay } from '../records/usage/day-index.ts'
import { SUMMARY_FILE } from '../records/usage/files.ts'
import type { Transaction } from '../store/store.ts'
import { Books } from './books.ts'

const SUMMARY_DAYS = 400

/** Keeps today and the `costHistoryDays` days before it. The summary is made whole before any file goes. */
export function expireUsage(tacit: Tacit, tx: Transaction): void {
  const days = listDays(tacit.store)
  if (days.length === 0) return
  const today = dayOf(tacit.now())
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
