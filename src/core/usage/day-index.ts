import { addDays, dayOf } from '../calendar.ts'
import type { Day } from '../calendar.ts'
import type { Store } from '../store/store.ts'
import { dayFile } from './schema.ts'
import type { Attempt, Run } from './schema.ts'
import { addTotals, sumTotals, totalsOf, zeroTotals } from './totals.ts'
import type { Totals } from './totals.ts'

/** The attempts that share a day, type, trigger, model and provider, added up. */
export interface Cell {
  day: Day
  type: string
  trigger: string
  model: string
  provider: string
  totals: Totals
  repairUsd: number
  failedRepairUsd: number
  /** What each priced call cost, for the medians. */
  analysisUsd: number[]
  distillationUsd: number[]
}

/** What a report needs of one day file, so that it does not have to parse the file. */
export interface DayDigest {
  day: Day
  runs: number
  running: string[]
  cells: Cell[]
}

export type RunItem = Omit<Run, 'attempts' | 'totals'> & Totals & { lastDay: Day }

/** Tacit 0.x did not store the day: it is the file's, unless the run went past midnight. */
export function billedDay(fileDay: Day, run: Run, attempt: Attempt): Day {
  if (attempt.day) return attempt.day
  return dayOf(run.startedAt) === fileDay && dayOf(attempt.startedAt) > fileDay
    ? addDays(fileDay, 1)
    : fileDay
}

export function cellsOf(fileDay: Day, runs: readonly Run[]): Cell[] {
  const cells = new Map<string, Cell>()
  for (const run of runs) {
    for (const attempt of run.attempts) {
      const key = {
        day: billedDay(fileDay, run, attempt),
        type: run.type,
        trigger: run.trigger,
        model: attempt.model,
        provider: attempt.provider,
      }
      const id = Object.values(key).join('\n')
      const cell = cells.get(id) ?? {
        ...key,
        totals: zeroTotals(),
        repairUsd: 0,
        failedRepairUsd: 0,
        analysisUsd: [],
        distillationUsd: [],
      }
      const totals = totalsOf(attempt)
      cells.set(id, cell)
      addTotals(cell.totals, totals)
      if (attempt.op.endsWith('-repair')) {
        cell.repairUsd += totals.usdKnown
        cell.failedRepairUsd += totals.failedUsd
      }
      if (attempt.priced && attempt.op === 'analysis') cell.analysisUsd.push(attempt.priced.usd)
      if (attempt.priced && attempt.op === 'directive-distillation')
        cell.distillationUsd.push(attempt.priced.usd)
    }
  }
  return [...cells.values()]
}

function itemOf(fileDay: Day, run: Run): RunItem {
  const { attempts, totals: _stored, ...rest } = run
  const lastDay =
    attempts
      .map((attempt) => billedDay(fileDay, run, attempt))
      .toSorted()
      .at(-1) ?? fileDay
  return { ...rest, ...sumTotals(attempts.map(totalsOf)), lastDay }
}

/** The days that have a file, oldest first. */
export function listDays(store: Store): Day[] {
  return store
    .list('usage')
    .flatMap((name) => /^(\d{4}-\d{2}-\d{2})\.json$/.exec(name)?.[1] ?? [])
    .filter((day) => !Number.isNaN(Date.parse(day)))
    .toSorted()
}

function indexed<Column extends 'digest' | 'items'>(
  store: Store,
  day: Day,
  column: Column,
): { digest: DayDigest; items: RunItem[] }[Column] {
  const file = dayFile(day)
  const stamp = store.stamp(file.name)
  const row = store.get<{ json: string }>(
    `SELECT ${column} AS json FROM usageDays WHERE day = ? AND stamp = ?`,
    day,
    stamp,
  )
  if (row) return JSON.parse(row.json) as never

  const {
    value: { runs },
    damaged,
  } = store.load(file)
  const running = runs.filter((run) => run.status === 'running').map((run) => run.runId)
  const index = {
    digest: { day, runs: runs.length, running, cells: cellsOf(day, runs) },
    items: runs.map((run) => itemOf(day, run)),
  }
  // A damaged file stays out of the index, so that every reader warns of it.
  if (!damaged) {
    store.cache((tx) =>
      tx.run(
        'INSERT OR REPLACE INTO usageDays VALUES (?, ?, ?, ?)',
        day,
        stamp,
        JSON.stringify(index.digest),
        JSON.stringify(index.items),
      ),
    )
  }
  return index[column]
}

export function dayDigests(store: Store, days: readonly Day[] = listDays(store)): DayDigest[] {
  return days.map((day) => indexed(store, day, 'digest'))
}

/** A day's runs without their attempts, oldest first. */
export function runItems(store: Store, day: Day): RunItem[] {
  return indexed(store, day, 'items')
}

/** The median of all the values in `lists`, or null when there is none. */
export function median(lists: readonly number[][]): number | null {
  const sorted = new Float64Array(([] as number[]).concat(...lists)).sort()
  const [low, high] = [sorted[Math.ceil(sorted.length / 2) - 1], sorted[Math.floor(sorted.length / 2)]]
  return low === undefined || high === undefined ? null : (low + high) / 2
}
