import { addDays, dayOf, firstOfMonth } from '../base/calendar.ts'
import type { Tacit } from '../context/tacit.ts'
import { allowedMessages } from '../records/messages.ts'
import { queuedJobs } from '../records/queue.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { dayDigests, listDays } from '../records/usage/day-index.ts'
import { worstAnalysisUsd } from './estimate.ts'
import { limitsOf } from './limits.ts'
import type { Gauges } from './limits.ts'
import { readSummary } from './summary.ts'

/** The hard limits as they stand, read without the lock. Only the reservation of a call is binding. */
export function currentLimits(tacit: Tacit): Gauges {
  const { store } = tacit
  const today = dayOf(tacit.now())
  const days = listDays(store).filter((day) => day >= addDays(firstOfMonth(today), -1))
  return limitsOf(settingsOf(tacit), readSummary(store, dayDigests(store, days)), today)
}

/** The room that the limits need for the next call: an analysis, or any larger call that already waits for money. */
export function nextCallUsd(tacit: Tacit): number {
  const waiting = [...queuedJobs(tacit), ...allowedMessages(tacit)]
  return waiting.reduce((most, { neededUsd }) => Math.max(most, neededUsd ?? 0), worstAnalysisUsd(tacit))
}
