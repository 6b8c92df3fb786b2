import { addDays, dayOf, mondayOf, startOfDay } from '../base/calendar.ts'
import type { Day } from '../base/calendar.ts'
import type { Tacit } from '../context/tacit.ts'
import { tally } from '../evidence/rates.ts'
import type { Tally } from '../evidence/rates.ts'
import { journalQueries } from '../records/journal/sums.ts'
import { labelWorkspaces, outermost, workspaceOf } from '../store/workspaces.ts'

export interface Overview extends Tally {
  /** Oldest first; `week` is its Monday. */
  weeks: (Tally & { week: Day })[]
  /** The busiest first. */
  workspaces: (Tally & { workspace: string; label: string })[]
}

/** A later time would have a five-digit year, so it comes from a damaged log. */
const LAST_TIME = Date.UTC(9999, 0)

/** The whole journal, by week and by workspace. */
export function overviewOf(tacit: Tacit): Overview {
  const journal = journalQueries(tacit)
  const folders = journal.byFolder()
  const known = outermost(folders.map(({ cwd }) => cwd))
  const byWorkspace = Map.groupBy(folders, ({ cwd }) => cwd && workspaceOf(cwd, known))
  const labels = labelWorkspaces([...byWorkspace.keys()].filter(Boolean))

  const weeks: Overview['weeks'] = []
  for (let time = journal.firstFrom(1); time && time < LAST_TIME;) {
    const week = mondayOf(dayOf(time))
    const end = startOfDay(addDays(week, 7))
    const sums = tally(journal.between(time, end))
    if (sums.turns > 0) weeks.push({ week, ...sums })
    time = journal.firstFrom(end)
  }
  const workspaces = [...byWorkspace].map(([workspace, groups]) => ({
    workspace,
    label: labels.get(workspace) ?? '',
    ...tally(groups),
  }))
  return { ...tally(folders), weeks, workspaces: workspaces.toSorted((a, b) => b.turns - a.turns) }
}
