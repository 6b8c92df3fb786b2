import { addDays, dayOf, firstOfMonth } from '../base/calendar.ts'
import type { Day } from '../base/calendar.ts'
import { Failure } from '../base/failure.ts'
import type { Settings } from '../base/settings.ts'
import type { Tacit } from '../context/tacit.ts'
import { allowedMessages } from '../records/messages.ts'
import { queuedJobs } from '../records/queue.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { dayDigests, listDays } from '../records/usage/day-index.ts'
import type { Summary } from '../records/usage/files.ts'
import { worstAnalysisUsd } from './estimate.ts'
import { readSummary } from './summary.ts'

export interface Gauge {
  /** 0 is off. */
  limit: number
  spent: number
  level: 'none' | 'warn' | 'exceeded'
}

export type Gauges = Record<'daily' | 'monthly', Gauge>

const WARN_AT = 0.8

function gauge(limit: number, spent: number): Gauge {
  if (limit <= 0 || spent < limit * WARN_AT - 1e-12) return { limit, spent, level: 'none' }
  return { limit, spent, level: spent >= limit ? 'exceeded' : 'warn' }
}

/**
 * The last day that can have begun anywhere. A process in a time zone further east may already be writing to it,
 * so it counts as today. Later days come from a wrong clock, and count against nothing.
 */
export const latestDay = (today: Day): Day => addDays(today, 2)

/** The hard limits also count what unpriced and unmetered calls are assumed to have cost. The warnings do not. */
export function gaugesOf(kind: 'Limit' | 'Warn', settings: Settings, summary: Summary, today: Day): Gauges {
  const last = latestDay(today)
  const spentSince = (from: Day): number =>
    Object.entries(summary.days)
      .filter(([day]) => from <= day && day <= last)
      .reduce((sum, [, day]) => sum + day.usdKnown + (kind === 'Limit' ? day.assumedUsd : 0), 0)
  return {
    daily: gauge(settings[`cost${kind}DailyUsd`], spentSince(today)),
    monthly: gauge(settings[`cost${kind}MonthlyUsd`], spentSince(firstOfMonth(today))),
  }
}

/** A hard limit that has no room for a call. */
export interface Shortfall {
  setting: 'costLimitDailyUsd' | 'costLimitMonthlyUsd'
  limit: number
  spent: number
  /** The most that the call could cost. */
  needed: number
}

/** Undefined if `needed` fits under both limits. The monthly one is named first, since it still blocks tomorrow. */
export function shortfall({ daily, monthly }: Gauges, needed: number): Shortfall | undefined {
  const under = (setting: Shortfall['setting'], { limit, spent }: Gauge): Shortfall | undefined =>
    limit > 0 && spent + needed > limit ? { setting, limit, spent, needed } : undefined
  return under('costLimitMonthlyUsd', monthly) ?? under('costLimitDailyUsd', daily)
}

/** Throws `budget-exceeded`, naming the setting to raise, unless `usd` more fits under both limits. */
export function requireRoom(limits: Gauges, usd: number): void {
  const short = shortfall(limits, usd)
  if (!short) return
  const { setting, limit, spent } = short
  const detail = `Raise ${setting}: it is $${limit}, $${spent.toFixed(4)} is spent, and the next call could cost $${usd.toFixed(4)}.`
  throw new Failure('budget-exceeded', detail, { setting, needed: usd })
}

/** The hard limits as they stand, read without the lock. Only the reservation of a call is binding. */
export function currentLimits(tacit: Tacit): Gauges {
  const { store } = tacit
  const today = dayOf(tacit.now())
  const days = listDays(store, addDays(firstOfMonth(today), -1))
  return gaugesOf('Limit', settingsOf(tacit), readSummary(store, dayDigests(store, days)), today)
}

/** The room that the limits need for the next call: an analysis, or any larger call that already waits for money. */
export function nextCallUsd(tacit: Tacit): number {
  const waiting = [...queuedJobs(tacit), ...allowedMessages(tacit)]
  return waiting.reduce((most, { neededUsd }) => Math.max(most, neededUsd ?? 0), worstAnalysisUsd(tacit))
}
