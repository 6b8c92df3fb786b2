import type { Tacit } from '../context/tacit.ts'
import { journalQueries } from '../records/journal/sums.ts'
import type { TurnCounts } from '../records/journal/sums.ts'

export interface TrendWindow {
  n: number
  /** How many of them the user answered, which is what the correction rate is out of. */
  answered: number
  correctionRate: number
  messyRate: number
  tokensPerTurn: number
}

export interface Trend {
  enough: boolean
  window: number
  /** The finished turns so far, counted up to the `2 * window` that a trend needs. */
  turns: number
  early: TrendWindow
  recent: TrendWindow
  /** The latest turns in groups of `window`, oldest first, for a chart. */
  series: (TrendWindow & { endedAt: number })[]
}

const SERIES_POINTS = 12

function windowOf(rows: readonly TurnCounts[]): TrendWindow {
  const answered = rows.filter(({ corrected }) => corrected !== null).length
  const mean = (key: keyof TurnCounts, count: number): number =>
    count === 0 ? 0 : rows.reduce((sum, row) => sum + (row[key] ?? 0), 0) / count
  return {
    n: rows.length,
    answered,
    correctionRate: mean('corrected', answered),
    messyRate: mean('messy', rows.length),
    tokensPerTurn: Math.round(mean('tokens', rows.length)),
  }
}

export function trendOf(tacit: Tacit, window: number): Trend {
  const journal = journalQueries(tacit)
  const latest = journal.turns('DESC', window * SERIES_POINTS)
  const groups = Array.from({ length: Math.floor(latest.length / window) }, (_, index) =>
    latest.slice(index * window, (index + 1) * window),
  )
  return {
    enough: latest.length >= 2 * window,
    window,
    turns: Math.min(latest.length, 2 * window),
    early: windowOf(journal.turns('ASC', window)),
    recent: windowOf(latest.slice(0, window)),
    series: groups.toReversed().map((group) => ({ ...windowOf(group), endedAt: group[0]?.endedAt ?? 0 })),
  }
}
