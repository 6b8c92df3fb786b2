import { addDays, dayOf, mondayOf, startOfDay } from '../calendar.ts'
import type { Day } from '../calendar.ts'
import type { Tacit } from '../context.ts'
import { labelWorkspaces, outermost, workspaceOf } from '../store/workspaces.ts'
import { NOT_EXCLUDED, excludedFolders } from './journal.ts'
import { SUMS, tally } from './tally.ts'
import type { Sums, Tally } from './tally.ts'

export interface Overview extends Tally {
  /** Oldest first; `week` is its Monday. */
  weeks: (Tally & { week: Day })[]
  /** The busiest first. */
  workspaces: (Tally & { workspace: string; label: string })[]
}

/** A time past this has no calendar day of four digits, and is not a real one. */
const LAST_TIME = Date.UTC(9999, 0)

/** The whole journal, by week and by workspace. */
export function overviewOf(tacit: Tacit): Overview {
  const { store } = tacit
  const excluded = excludedFolders(tacit)
  const folders = store.all<Sums & { cwd: string }>(
    `SELECT cwd, ${SUMS} FROM turns WHERE ${NOT_EXCLUDED} GROUP BY cwd`,
    excluded,
  )
  const known = outermost(folders.map(({ cwd }) => cwd))
  const byWorkspace = Map.groupBy(folders, ({ cwd }) => cwd && workspaceOf(cwd, known))
  const labels = labelWorkspaces([...byWorkspace.keys()].filter(Boolean))

  const weeks: Overview['weeks'] = []
  const firstFrom = (time: number): number | null | undefined =>
    store.get<{ time: number | null }>('SELECT min(endedAt) AS time FROM turns WHERE endedAt >= ?', time)
      ?.time
  for (let time = firstFrom(1); time && time < LAST_TIME;) {
    const week = mondayOf(dayOf(time))
    const end = startOfDay(addDays(week, 7))
    const sums = tally(
      store.all<Sums>(
        `SELECT ${SUMS} FROM turns WHERE endedAt >= ? AND endedAt < ? AND ${NOT_EXCLUDED}`,
        time,
        end,
        excluded,
      ),
    )
    if (sums.turns > 0) weeks.push({ week, ...sums })
    time = firstFrom(end)
  }
  const workspaces = [...byWorkspace].map(([workspace, groups]) => ({
    workspace,
    label: labels.get(workspace) ?? '',
    ...tally(groups),
  }))
  return { ...tally(folders), weeks, workspaces: workspaces.toSorted((a, b) => b.turns - a.turns) }
}
