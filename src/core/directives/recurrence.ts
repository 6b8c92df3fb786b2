import { DAY_MS } from '../base/calendar.ts'
import type { Tacit } from '../context/tacit.ts'
import { comebacks, heldTurnsAfter, mistakenSince, recurrenceSince } from '../records/journal/held-turns.ts'
import type { Directive } from '../records/profile/schema.ts'
import { isLive } from '../records/profile/status.ts'

/** How often a directive's own mistake was corrected, in the answered turns that held it in any wording. */
export interface Recurrence {
  times: number
  turns: number
  /** 0 if it never came back. */
  lastAt: number
}

/** `notWorking` is cleared after this many turns, or this long, without the mistake. */
const CLEARED_AFTER_TURNS = 30
const CLEARED_AFTER_MS = 30 * DAY_MS

export function recurrenceOf(tacit: Tacit, directive: Directive, since = 0): Recurrence {
  return recurrenceSince(tacit, directive.id, Math.max(since, directive.createdAt))
}

/** The ids of the only directives that can be flagged as not working. */
export const mistakenLately = (tacit: Tacit): Set<string> =>
  mistakenSince(tacit, tacit.now() - CLEARED_AFTER_MS)

export function isNotWorking(tacit: Tacit, directive: Directive, mistaken: ReadonlySet<string>): boolean {
  // A test's verdict outweighs a single mistake.
  if (!isLive(directive) || !mistaken.has(directive.id) || directive.test?.verdict === 'helps') return false
  const { times, lastAt } = comebacks(tacit, directive, tacit.now() - CLEARED_AFTER_MS, 1)
  return times > 0 && heldTurnsAfter(tacit, directive, lastAt, CLEARED_AFTER_TURNS) < CLEARED_AFTER_TURNS
}
