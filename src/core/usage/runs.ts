import { addDays, dayOf } from '../base/calendar.ts'
import type { Day } from '../base/calendar.ts'
import { baseName } from '../base/paths.ts'
import type { Tacit } from '../context/tacit.ts'
import { isClaimed } from '../records/claims.ts'
import { recentFolders } from '../records/journal/turns.ts'
import { cellsOf, listDays, runItems } from '../records/usage/day-index.ts'
import type { Cell, DayDigest, RunItem } from '../records/usage/day-index.ts'
import { dayFile } from '../records/usage/files.ts'
import type { Run } from '../records/usage/files.ts'
import { isInside, outermost, workspaceOf } from '../store/workspaces.ts'
import { RUN_CLAIM, abandoned } from './books.ts'

const FILTER_KEYS = ['type', 'status', 'model', 'workspace', 'sessionId'] as const

export type Filters = Partial<Record<(typeof FILTER_KEYS)[number], string>>

/** Both ends are included. An open end is undefined. */
export interface Span {
  from: Day | undefined
  to: Day | undefined
}

export const covers = ({ from, to }: Span, day: Day): boolean => day >= (from ?? day) && day <= (to ?? day)

export const hasFilter = (filters: Filters): boolean => FILTER_KEYS.some((key) => filters[key])

const RUN_KEYS = FILTER_KEYS.filter((key) => key !== 'workspace')

const matchesRun = (filters: Filters, run: Run | RunItem): boolean =>
  RUN_KEYS.every((key) => !filters[key] || filters[key] === run[key])

const matches = (filters: Filters, item: RunItem): boolean =>
  matchesRun(filters, item) && (!filters.workspace || item.workspaces.includes(filters.workspace))

/** A day's calls that match. The workspace is tested call by call, since a bootstrap covers several. */
export function matchingCells(tacit: Tacit, day: Day, filters: Filters): Cell[] {
  const runs = runsOn(tacit, day).filter((run) => matchesRun(filters, run))
  return cellsOf(day, runs).filter(({ workspace }) => !filters.workspace || workspace === filters.workspace)
}

/** A run whose process is gone shows as closed, even before a writer has closed it on disk. */
function runsOn(tacit: Tacit, day: Day): Run[] {
  return tacit.store
    .read(dayFile(day))
    .runs.map((run) =>
      run.status === 'running' && !isClaimed(tacit, RUN_CLAIM + run.runId) ? abandoned(run) : run,
    )
}

export function findRun(tacit: Tacit, runId: string): Run | undefined {
  const days = listDays(tacit.store).toReversed()
  // An id begins with its time, so the days around that time are searched first.
  const minted = dayOf(Number.parseInt(runId.slice(1, 9), 36) || 0)
  const near = (day: Day): number => Number(day >= addDays(minted, -1) && day <= addDays(minted, 1))
  const day = days
    .toSorted((a, b) => near(b) - near(a))
    .find((each) => runItems(tacit.store, each).some((item) => item.runId === runId))
  return day === undefined ? undefined : runsOn(tacit, day).find((run) => run.runId === runId)
}

/** The ids of the runs that begin with `prefix`, newest first. */
export function runIdsWith({ store }: Tacit, prefix: string): string[] {
  return listDays(store)
    .flatMap((day) => runItems(store, day).map(({ runId }) => runId))
    .filter((runId) => runId.startsWith(prefix))
    .toReversed()
}

function itemsOn(tacit: Tacit, { day, running }: DayDigest): RunItem[] {
  const items = runItems(tacit.store, day)
  if (running.length === 0) return items
  const runs = new Map(runsOn(tacit, day).map(({ runId, status, endedAt }) => [runId, { status, endedAt }]))
  return items.map((item) => ({ ...item, ...runs.get(item.runId) }))
}

export interface RunPage {
  items: RunItem[]
  page: number
  pageSize: number
  total: number
}

/** Newest first. A run is in the span if it began there, or any of its attempts was billed there. */
export function pageOfRuns(
  tacit: Tacit,
  digests: readonly DayDigest[],
  span: Span,
  { page, pageSize, ...filters }: Filters & Pick<RunPage, 'page' | 'pageSize'>,
): RunPage {
  const [first, end] = [(page - 1) * pageSize, page * pageSize]
  const items: RunItem[] = []
  let total = 0
  for (const digest of digests.toReversed()) {
    const whole = covers(span, digest.day)
    if (!whole && !digest.cells.some((cell) => covers(span, cell.day))) continue
    if (whole && !hasFilter(filters) && (total >= end || total + digest.runs <= first)) {
      total += digest.runs
      continue
    }
    const found = itemsOn(tacit, digest)
      .filter((item) => (whole || item.lastDay >= (span.from ?? '')) && matches(filters, item))
      .toReversed()
    items.push(...found.slice(Math.max(0, first - total), Math.max(0, end - total)))
    total += found.length
  }
  return { items, page, pageSize, total }
}

/**
 * The name that the ledger files a folder's calls under: that of its checkout or, outside git, of the outermost
 * folder around it that was worked in. So `mono/packages/web` counts for `mono`. The ledger never holds a path.
 */
export function ledgerWorkspace(tacit: Tacit, cwd: string): string {
  if (!cwd) return ''
  const path = workspaceOf(cwd)
  const around = (tacit.store.attempt(() => recentFolders(tacit)) ?? []).filter((folder) =>
    isInside(path, folder),
  )
  return baseName(workspaceOf(path, outermost(around)))
}
