import { DAY_MS } from '../calendar.ts'
import type { Tacit } from '../context.ts'
import type { Directive } from '../profile/schema.ts'
import { DURING_HOLDING, REALLY_HELD } from './held-turns.ts'

/** How often a directive's own mistake was corrected, in the answered turns that held its present wording. */
export interface Recurrence {
  times: number
  turns: number
  /** 0 if it never came back. */
  lastAt: number
}

/** The flag goes once the directive has held for this many turns, or this long. */
const CLEARED_AFTER_TURNS = 30
const CLEARED_AFTER_MS = 30 * DAY_MS

const wordedAt = (directive: Directive): number => directive.wordedAt ?? 0

export function comebacks({ store }: Tacit, directive: Directive, since = 0): Omit<Recurrence, 'turns'> {
  const found = store.get<Omit<Recurrence, 'turns'>>(
    `SELECT count(*) AS times, coalesce(max(t.endedAt), 0) AS lastAt FROM mistakes m
     CROSS JOIN holdings h ON h.directive = m.directive AND h.session = m.session
     CROSS JOIN turns t ON ${DURING_HOLDING} AND ${REALLY_HELD} AND t.turn = m.turn
     WHERE m.directive = ? AND h.frozenAt >= ? AND t.corrected = 1 AND m.endedAt >= ?`,
    directive.id,
    wordedAt(directive),
    since,
  )
  return found ?? { times: 0, lastAt: 0 }
}

function heldTurnsAfter({ store }: Tacit, directive: Directive, time: number, atMost = -1): number {
  const found = store.get<{ turns: number }>(
    `SELECT count(*) AS turns FROM (
       SELECT 1 FROM turns t CROSS JOIN holdings h ON h.directive = ? AND ${DURING_HOLDING} AND ${REALLY_HELD}
       WHERE h.frozenAt >= ? AND t.endedAt > ? LIMIT ?)`,
    directive.id,
    wordedAt(directive),
    time,
    atMost,
  )
  return found?.turns ?? 0
}

export function recurrenceOf(tacit: Tacit, directive: Directive, since = 0): Recurrence {
  const from = Math.max(since, directive.createdAt, wordedAt(directive))
  return { ...comebacks(tacit, directive, from), turns: heldTurnsAfter(tacit, directive, from - 1) }
}

export function isNotWorking(tacit: Tacit, directive: Directive): boolean {
  // A test's verdict outweighs a single mistake.
  if (directive.test?.verdict === 'helps') return false
  const { times, lastAt } = comebacks(tacit, directive, tacit.now() - CLEARED_AFTER_MS)
  return times > 0 && heldTurnsAfter(tacit, directive, lastAt, CLEARED_AFTER_TURNS) < CLEARED_AFTER_TURNS
}
