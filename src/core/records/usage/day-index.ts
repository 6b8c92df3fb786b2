import { addDays, dayOf } from '../../base/calendar.ts'
import type { Day } from '../../base/calendar.ts'
import { addTotals, sumTotals, totalsOf, zeroTotals } from '../../base/totals.ts'
import type { Totals } from '../../base/totals.ts'
import type { Store, Transaction } from '../../store/store.ts'
import { dayFile } from './files.ts'
import type { Attempt, Run } from './files.ts'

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

/** Reads a day file, and saves what was made of it for as long as the file keeps `stamp`. */
function index(store: Store, day: Day, stamp: string): { digest: DayDigest; items: RunItem[] } {
  const {
    value: { runs },
    damaged,
  } = store.load(dayFile(day))
  const running = runs.filter((run) => run.status === 'running').map((run) => run.runId)
  const digest = { day, runs: runs.length, running, cells: cellsOf(day, runs) }
  const items = runs.map((run) => itemOf(day, run))
  // A damaged file stays out of the index, so that every reader warns of it.
  if (!damaged) {
    store.cache((tx) =>
      tx.run(
        'INSERT OR REPLACE INTO usageDays VALUES (?, ?, ?, ?)',
        day,
        stamp,
        JSON.stringify(digest),
        JSON.stringify(items),
      ),
    )
  }
  return { digest, items }
}

/** `days` are in order. */
export function dayDigests(store: Store, days: readonly Day[] = listDays(store)): DayDigest[] {
  const query = 'SELECT day, stamp, digest FROM usageDays WHERE day BETWEEN ? AND ?'
  const rows = store.cached<{ day: Day; stamp: string; digest: string }>(
    query,
    days[0] ?? '',
    days.at(-1) ?? '',
  )
  const known = new Map(rows.map((row) => [row.day, row]))
  return days.map((day) => {
    const [row, stamp] = [known.get(day), store.stamp(dayFile(day).name)]
    return row?.stamp === stamp ? (JSON.parse(row.digest) as DayDigest) : index(store, day, stamp).digest
  })
}

/** A day's runs without their attempts, oldest first. */
export function runItems(store: Store, day: Day): RunItem[] {
  const stamp = store.stamp(dayFile(day).name)
  const [row] = store.cached<{ items: string }>(
    'SELECT items FROM usageDays WHERE day = ? AND stamp = ?',
    day,
    stamp,
  )
  return row ? (JSON.parse(row.items) as RunItem[]) : index(store, day, stamp).items
}

/** The median of all the values in `lists`, or null when there is none. */
export function median(lists: readonly number[][]): number | null {
  const sorted = new Float64Array(([] as number[]).concat(...lists)).sort()
  const [low, high] = [sorted[Math.ceil(sorted.length / 2) - 1], sorted[Math.floor(sorted.length / 2)]]
  return low === undefined || high === undefined ? null : (low + high) / 2
}

export function removeDay(tx: Transaction, day: Day): void {
  tx.remove(dayFile(day).name)
  tx.run('DELETE FROM usageDays WHERE day = ?', day)
}
