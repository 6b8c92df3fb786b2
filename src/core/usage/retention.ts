import { addDays, dayOf } from '../base/calendar.ts'
import type { Day } from '../base/calendar.ts'
import type { Tacit } from '../context/tacit.ts'
import { readFact } from '../records/facts.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { listDays, removeDay } from '../records/usage/day-index.ts'
import { SUMMARY_FILE } from '../records/usage/files.ts'
import type { Transaction } from '../store/store.ts'
import { Books } from './books.ts'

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
