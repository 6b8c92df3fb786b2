import { paths } from '../../base/paths.ts'
import { sumOf } from '../../base/totals.ts'
import type { Tacit } from '../../context/tacit.ts'
import type { Directive, Trial } from '../profile/schema.ts'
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

type Baseline = Record<'baselineMessyRate' | 'baselineCorrectionRate' | 'baselineTurns', number>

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
    turns.length < MIN_ANSWERED ? -1 : sumOf(turns, key) / turns.length
  return {
    baselineMessyRate: rate('messy'),
    baselineCorrectionRate: rate('corrected'),
    baselineTurns: turns.length,
  }
}

export interface TrialCounts extends NonNullable<Trial['carried']> {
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
  /** 0 if the directive was withheld from it. */
  held: number
  turns: number
  /** The turns that the user answered, which `corrections` is out of. */
  answered: number
  mistakes: number
  corrections: number
}

/** A turn counts in the arm that its conversation drew, whatever happened next: that keeps the arms alike. */
export function familiesOf({ store }: Tacit, id: string, startedAt: number): Family[] {
  return store.all(
    `SELECT h.held, count(*) AS turns, count(*) AS answered,
         total(t.corrected AND m.turn IS NOT NULL) AS mistakes, total(t.corrected) AS corrections
       FROM holdings h CROSS JOIN turns t ON ${DURING_HOLDING}
       LEFT JOIN mistakes m ON m.directive = h.directive AND m.session = t.session AND m.turn = t.turn
       WHERE h.directive = ?1 AND h.frozenAt >= ?2 AND h.test = ?2 GROUP BY h.family, h.held`,
    id,
    startedAt,
  )
}

type Since = Record<'frozenAt' | 'endedAt', number>

/**
 * Where the turns of a directive's present wording begin: conversations frozen since the first time, and turns
 * ended since the second. An open conversation gets a taught directive's new wording, and keeps a distilled one's old.
 */
const presentWording = ({ source, wordedAt = 0 }: Directive): Since => ({
  frozenAt: source === 'user' ? 0 : wordedAt,
  endedAt: wordedAt,
})

export interface Comebacks {
  times: number
  /** 0 if the mistake never came back. */
  lastAt: number
}

function countComebacks({ store }: Tacit, id: string, since: Since, atMost: number): Comebacks {
  const found = store.get<Comebacks>(
    `SELECT count(*) AS times, coalesce(max(endedAt), 0) AS lastAt FROM (
       SELECT t.endedAt FROM mistakes m
       CROSS JOIN holdings h ON h.directive = m.directive AND h.session = m.session
       CROSS JOIN turns t ON ${DURING_HOLDING} AND ${REALLY_HELD} AND t.turn = m.turn
       WHERE m.directive = ? AND h.frozenAt >= ? AND t.corrected = 1 AND m.endedAt >= ?
       ORDER BY m.endedAt DESC LIMIT ?)`,
    id,
    since.frozenAt,
    since.endedAt,
    atMost,
  )
  return found ?? { times: 0, lastAt: 0 }
}

function countTurns({ store }: Tacit, id: string, since: Since, atMost: number): number {
  // The first table is the outer loop. A whole count is bounded by the holdings, and a short one by its time.
  const tables = atMost < 0 ? 'holdings h CROSS JOIN turns t' : 'turns t CROSS JOIN holdings h'
  const sql = `SELECT count(*) FROM (
    SELECT 1 FROM ${tables} ON h.directive = ? AND ${DURING_HOLDING} AND ${REALLY_HELD}
    WHERE h.frozenAt >= ? AND t.endedAt >= ? LIMIT ?)`
  return store.column<number>(sql, id, since.frozenAt, since.endedAt, atMost)[0] ?? 0
}

/** How often the directive's own mistake was corrected in turns that held its present wording. Counts only the latest `atMost`, if that is given. */
export function comebacks(tacit: Tacit, directive: Directive, since = 0, atMost = -1): Comebacks {
  const { frozenAt, endedAt } = presentWording(directive)
  return countComebacks(tacit, directive.id, { frozenAt, endedAt: Math.max(endedAt, since) }, atMost)
}

/** The answered turns that held its present wording. Counts up to `atMost`. */
export function heldTurnsAfter(tacit: Tacit, directive: Directive, time: number, atMost: number): number {
  return countTurns(tacit, directive.id, { ...presentWording(directive), endedAt: time + 1 }, atMost)
}

/** How often a directive's own mistake was corrected, in the answered turns that held it in any wording and any scope. */
export type Recurrence = Comebacks & { turns: number }

export function recurrenceOf(tacit: Tacit, { id, createdAt }: Directive, from = 0): Recurrence {
  const since = { frozenAt: 0, endedAt: Math.max(from, createdAt) }
  return { ...countComebacks(tacit, id, since, -1), turns: countTurns(tacit, id, since, -1) }
}

/** The turns in a span of time that held a directive, and in which the user corrected its mistake. */
export function mistakesBetween(
  { store }: Tacit,
  from: number,
  to: number,
): { id: string; sessionId: string; turn: number; at: number }[] {
  return store.all(
    `SELECT m.directive AS id, m.session AS sessionId, m.turn, t.endedAt AS at FROM turns t
     CROSS JOIN mistakes m ON m.session = t.session AND m.turn = t.turn
     CROSS JOIN holdings h ON h.directive = m.directive AND ${DURING_HOLDING} AND ${REALLY_HELD}
     WHERE t.corrected = 1 AND t.endedAt >= ? AND t.endedAt < ?`,
    from,
    to,
  )
}

/** The directives that any mistake has fallen under since `time`. */
export function mistakenSince({ store }: Tacit, time: number): Set<string> {
  return new Set(store.column('SELECT DISTINCT directive FROM mistakes WHERE endedAt >= ?', time))
}
