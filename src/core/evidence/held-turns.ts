import { sep } from 'node:path'
import type { Tacit } from '../context.ts'

const BASELINE_TURNS = 20
const MIN_ANSWERED = 10
/** A verdict waits this long for a queued analysis, and no longer. */
const AWAIT_MS = 3_600_000

/** Joins `holdings h` to those answered `turns t` that fall within the holding. */
export const DURING_HOLDING = `t.session = h.session AND t.endedAt >= h.since AND t.endedAt <= coalesce(h.until, t.endedAt)
  AND t.corrected IS NOT NULL`

/** The agent was really given the directive: an agent preset can drop the steering. */
export const REALLY_HELD = '(h.held = 2 OR (h.held = 1 AND t.steered))'

export interface Baseline {
  baselineMessyRate: number
  baselineCorrectionRate: number
}

/** The rates of the latest answered turns: the workspace's own when it has enough. -1 with too little history. */
export function baselineFor({ store }: Tacit, scope: string): Baseline {
  const latest = (folder: string): { messy: number; corrected: number }[] =>
    store.all(
      `SELECT messy, corrected FROM turns WHERE corrected IS NOT NULL AND (?1 = '' OR cwd = ?1 OR substr(cwd, 1, length(?2)) = ?2)
       ORDER BY endedAt DESC LIMIT ${BASELINE_TURNS}`,
      folder,
      folder + sep,
    )
  const own = latest(scope)
  const turns = own.length < BASELINE_TURNS && scope ? latest('') : own
  const rate = (key: 'messy' | 'corrected'): number =>
    turns.length < MIN_ANSWERED ? -1 : turns.reduce((sum, turn) => sum + turn[key], 0) / turns.length
  return { baselineMessyRate: rate('messy'), baselineCorrectionRate: rate('corrected') }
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
