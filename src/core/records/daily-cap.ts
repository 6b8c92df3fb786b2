import * as z from 'zod'
import { addDays, dayOf } from '../base/calendar.ts'
import type { Day } from '../base/calendar.ts'
import type { Tacit } from '../context/tacit.ts'
import { stored } from '../store/json-file.ts'
import type { JsonFile } from '../store/json-file.ts'
import type { Transaction } from '../store/store.ts'
import type { AnalysisKind } from './queue.ts'
import { settingsOf } from './settings/settings.ts'

export const AUTO_FILE: JsonFile<{ date: string; count: number }> = {
  name: 'auto.json',
  schema: stored({ date: z.string().default(''), count: z.number().nonnegative().default(0) }),
  empty: () => ({ date: '', count: 0 }),
}

export interface DailyCap {
  today: number
  budget: number
}

/** A count dated tomorrow is from a process in a time zone further east. It is shared, or the two would keep resetting it. */
function counted(tacit: Tacit): { date: Day; count: number } {
  const { date, count } = tacit.store.read(AUTO_FILE)
  const today = dayOf(tacit.now())
  return date === today || date === addDays(today, 1) ? { date, count } : { date: today, count: 0 }
}

export function dailyCap(tacit: Tacit): DailyCap {
  return { today: counted(tacit).count, budget: settingsOf(tacit).autoDailyBudget }
}

/**
 * Reserves one of today's automatic analyses, and returns the day it was counted on, or undefined if none is left.
 * The last third of them is kept for corrections.
 */
export function takePlace(tacit: Tacit, tx: Transaction, kind: AnalysisKind): Day | undefined {
  const { today, budget } = dailyCap(tacit)
  if (today >= (kind === 'correction' ? budget : budget - Math.floor(budget / 3))) return undefined
  return Object.assign(tx.edit(AUTO_FILE), { date: counted(tacit).date, count: today + 1 }).date
}

export function givePlaceBack(tx: Transaction, day: Day): void {
  const auto = tx.edit(AUTO_FILE)
  if (auto.date === day && auto.count > 0) auto.count--
}
