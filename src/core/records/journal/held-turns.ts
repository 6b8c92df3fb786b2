import { paths } from '../../base/paths.ts'
import type { Tacit } from '../../context/tacit.ts'
import type { Directive } from '../profile/schema.ts'
import { journalledFolders } from './turns.ts'

/** A workspace with this many answered turns is its own baseline. */
const OWN_BASELINE = 20
const MIN_ANSWERED = 10
/** A verdict waits this long for a queued analysis, and no longer. */
const AWAIT_MS = 3_600_000

/** Joins `holdings h` to those answered `turns t` that fall within the holding. */
const DURING_HOLDING = `t.session = h.session AND t.endedAt >= h.since AND t.endedAt <= coalesce(h.until, t.endedAt)
  AND t.corrected IS NOT NULL`

/** The agent was really given the directive: an agent preset can drop the steering. */
const REALLY_HELD = '(h.held = 2 OR (h.held = 1 AND t.steered))'

export interface Baseline {
  baselineMessyRate: number
  baselineCorrectionRate: number
  baselineTurns: number
}

/** The rates of the latest answered turns: the workspace's own when it has enough. -1 with too little history. */
export function baselineFor(tacit: Tacit, scope: string, atMost: number): Baseline {
  const latest = (folder: string): { messy: number; corrected: number }[] =>
    tacit.store.all(
      `SELECT messy, corrected FROM turns WHERE corrected IS NOT NULL AND (?1 IS NULL OR cwd IN (SELECT value FROM json_each(?1)))
       ORDER BY endedAt DESC LIMIT ?2`,
      folder ? JSON.stringify(journalledFolders(tacit).filter((cwd) => paths.isInside(cwd, folder))) : null,
      atMost,
    )
  const own = latest(scope)
  const turns = own.length < OWN_BASELINE && scope ? latest('') : own
  const rate = (key: 'messy' | 'corrected'): number =>
    turns.length < MIN_ANSWERED ? -1 : turns.reduce((sum, turn) => sum + turn[key], 0) / turns.length
  return {
    baselineMessyRate: rate('messy'),
    baselineCorrectionRate: rate('corrected'),
    baselineTurns: turns.length,
  }
}

export interface TrialCounts {
  turns: number
  messy: number
  corrected: number
  /** How many of the turns wait for the analysis of their correction. */
  awaited: number
}

/** Over the answered turns of conversations that were given the directive since `startedAt`. */
export function trialCounts({ store, now }: Tacit, id: string, startedAt: number): TrialCounts {
  const counts = store.get<TrialCounts>(
    `SELECT count(*) AS turns, total(t.messy) AS messy, total(t.corrected) AS corrected, count(q.id) AS awaited
     FROM holdings h CROSS JOIN turns t ON ${DURING_HOLDING} AND ${REALLY_HELD}
     LEFT JOIN queue q ON q.kind = 'correction' AND q.session = t.session AND q.turn = t.turn AND q.queuedAt > ?
     WHERE h.directive = ? AND h.frozenAt >= ?`,
    now() - AWAIT_MS,
    id,
    startedAt,
  )
  return counts ?? { turns: 0, messy: 0, corrected: 0, awaited: 0 }
}

/** A conversation with its forks, which shared its draw. */
export interface Family {
  held: boolean
  turns: number
  /** The turns that the user answered, which `corrections` is out of. */
  answered: number
  mistakes: number
  corrections: number
}

/** A turn counts in the arm that its conversation drew, whatever happened next: that keeps the arms alike. */
export function familiesOf({ store }: Tacit, id: string, startedAt: number): Family[] {
  return store
    .all<Omit<Family, 'held'> & { held: number }>(
      `SELECT h.held, count(*) AS turns, count(*) AS answered,
         total(t.corrected AND m.turn IS NOT NULL) AS mistakes, total(t.corrected) AS corrections
       FROM holdings h CROSS JOIN turns t ON ${DURING_HOLDING}
       LEFT JOIN mistakes m ON m.directive = h.directive AND m.session = t.session AND m.turn = t.turn
       WHERE h.directive = ?1 AND h.frozenAt >= ?2 AND h.test = ?2 GROUP BY h.family, h.held`,
      id,
      startedAt,
    )
    .map((family) => ({ ...family, held: family.held > 0 }))
}

export const wordedAt = (directive: Directive): number => directive.wordedAt ?? 0

export interface Comebacks {
  times: number
  /** 0 if the mistake never came back. */
  lastAt: number
}

/** How often the directive's own mistake was corrected in turns that held its present wording. Counts only the latest `atMost`, if that is given. */
export function comebacks({ store }: Tacit, directive: Directive, since = 0, atMost = -1): Comebacks {
  const found = store.get<Comebacks>(
    `SELECT count(*) AS times, coalesce(max(endedAt), 0) AS lastAt FROM (
       SELECT t.endedAt FROM mistakes m
       CROSS JOIN holdings h ON h.directive = m.directive AND h.session = m.session
       CROSS JOIN turns t ON ${DURING_HOLDING} AND ${REALLY_HELD} AND t.turn = m.turn
       WHERE m.directive = ? AND h.frozenAt >= ? AND t.corrected = 1 AND m.endedAt >= ?
       ORDER BY m.endedAt DESC LIMIT ?)`,
    directive.id,
    wordedAt(directive),
    since,
    atMost,
  )
  return found ?? { times: 0, lastAt: 0 }
}

/** Counts up to `atMost`, if that is given. */
export function heldTurnsAfter({ store }: Tacit, directive: Directive, time: number, atMost = -1): number {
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

/** The directives that any mistake has fallen under since `time`. */
export function mistakenSince({ store }: Tacit, time: number): Set<string> {
  const rows = store.all<{ directive: string }>(
    'SELECT DISTINCT directive FROM mistakes WHERE endedAt >= ?',
    time,
  )
  return new Set(rows.map(({ directive }) => directive))
}
