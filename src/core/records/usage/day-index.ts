import { addDays, dayOf } from '../../base/calendar.ts'
import type { Day } from '../../base/calendar.ts'
import { addTotals, sumTotals, totalsOf, zeroTotals } from '../../base/totals.ts'
import type { Totals } from '../../base/totals.ts'
import type { Store, Transaction } from '../../store/store.ts'
import { dayFile } from './files.ts'
import type { Attempt, Run } from './files.ts'
import { NO_WORKSPACE } from './kinds.ts'
import type { Breakdown } from './kinds.ts'

/** The attempts that share a day, type, trigger, model, provider and workspace, added up. */
export interface Cell extends Record<Breakdown, string> {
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
  /** When its first run began. */
  startedAt: number
  running: string[]
  cells: Cell[]
}

export type RunItem = Omit<Run, 'attempts' | 'totals'> & Totals & { lastDay: Day; workspaces: string[] }

/** Part of each row's stamp. Raise it when a digest or an item gains a field, and the index is rebuilt. */
const INDEX_FORMAT = 2

const stampOf = (store: Store, day: Day): string => `${INDEX_FORMAT} ${store.stamp(dayFile(day).name)}`

const workspaceOfCall = (run: Run, attempt: Attempt | undefined): string =>
  attempt?.workspace || run.workspace || NO_WORKSPACE

/** The day that an attempt counts on. Tacit 0.x did not store it, so it is the file's day unless the run passed midnight. */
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
        workspace: workspaceOfCall(run, attempt),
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
  const days = attempts.map((attempt) => billedDay(fileDay, run, attempt))
  const lastDay = days.toSorted().at(-1) ?? fileDay
  const calls = attempts.length > 0 ? attempts : [undefined]
  const workspaces = [...new Set(calls.map((attempt) => workspaceOfCall(run, attempt)))]
  return { ...rest, ...sumTotals(attempts.map(totalsOf)), lastDay, workspaces }
}

/** The days that have a file, oldest first, from `first` on. */
export function listDays(store: Store, first: Day = ''): Day[] {
  return store
    .list('usage')
    .flatMap((name) => /^(\d{4}-\d{2}-\d{2})\.json$/.exec(name)?.[1] ?? [])
    .filter((day) => day >= first && !Number.isNaN(Date.parse(day)))
    .toSorted()
}

interface Indexed {
  stamp: string
  digest: DayDigest
  items: RunItem[]
  damaged: boolean
}

function readDay(store: Store, day: Day): Indexed {
  const stamp = stampOf(store, day)
  const { value, damaged } = store.load(dayFile(day))
  const { runs } = value
  const running = runs.filter((run) => run.status === 'running').map((run) => run.runId)
  const startedAt = runs.reduce((first, run) => Math.min(first || Infinity, run.startedAt), 0)
  const digest = { day, runs: runs.length, startedAt, running, cells: cellsOf(day, runs) }
  return { stamp, digest, items: runs.map((run) => itemOf(day, run)), damaged }
}

/** A damaged file stays out of the index, so that every reader warns of it. */
function saveToIndex(store: Store, days: readonly Indexed[]): void {
  const sound = days.filter(({ damaged }) => !damaged)
  if (sound.length === 0) return
  store.cache((tx) => {
    for (const { stamp, digest, items } of sound) {
      const values = [digest.day, stamp, JSON.stringify(digest), JSON.stringify(items)]
      tx.run('INSERT OR REPLACE INTO usageDays VALUES (?, ?, ?, ?)', ...values)
    }
  })
}

/** `days` must be in order. A day whose file has changed since it was indexed is read again. */
export function dayDigests(store: Store, days: readonly Day[] = listDays(store)): DayDigest[] {
  const query = 'SELECT day, stamp, digest FROM usageDays WHERE day BETWEEN ? AND ?'
  const rows = store.cached<{ day: Day; stamp: string; digest: string }>(
    query,
    days[0] ?? '',
    days.at(-1) ?? '',
  )
  const known = new Map(rows.map((row) => [row.day, row]))
  const fresh: Indexed[] = []
  const digests = days.map((day) => {
    const row = known.get(day)
    if (row?.stamp === stampOf(store, day)) return JSON.parse(row.digest) as DayDigest
    const read = readDay(store, day)
    fresh.push(read)
    return read.digest
  })
  saveToIndex(store, fresh)
  return digests
}

/** A day's runs without their attempts, oldest first. */
export function runItems(store: Store, day: Day): RunItem[] {
  const query = 'SELECT items FROM usageDays WHERE day = ? AND stamp = ?'
  const [row] = store.cached<{ items: string }>(query, day, stampOf(store, day))
  if (row) return JSON.parse(row.items) as RunItem[]
  const read = readDay(store, day)
  saveToIndex(store, [read])
  return read.items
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
