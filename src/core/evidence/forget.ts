import { isAbsolute } from 'node:path'
import { EXAMPLE_CHARS, uncount } from '../analysis/findings.ts'
import { isAnalysis, queuedJobs } from '../analysis/queue.ts'
import { folderOf, folderPath } from '../analysis/report-file.ts'
import { removeReports, reportsOf } from '../analysis/reports.ts'
import type { Tacit } from '../context.ts'
import { editDirectives } from '../directives/settle.ts'
import { Failure } from '../failure.ts'
import { statOf } from '../store/files.ts'
import { findLog } from '../store/logs.ts'
import { absolutePath, isInside, placesOf } from '../store/workspaces.ts'
import { clip } from '../text/clip.ts'
import { forgottenAt } from './forgotten.ts'
import { journalledFolders } from './journal.ts'

export type Target = { sessionId: string } | { workspace: string }

export interface Forgotten {
  reports: number
  turns: number
  jobs: number
  examples: number
}

/** Every conversation that the journal, the queue or a report places in the workspace. */
function sessionsIn(tacit: Tacit, isThere: (cwd: string | undefined) => boolean): string[] {
  const { store } = tacit
  const folders = JSON.stringify(journalledFolders(tacit).filter(isThere))
  return [
    ...store
      .all<{ session: string }>(
        'SELECT DISTINCT session FROM turns WHERE cwd IN (SELECT value FROM json_each(?))',
        folders,
      )
      .map(({ session }) => session),
    ...queuedJobs(tacit)
      .filter((job) => isAnalysis(job) && isThere(job.cwd))
      .map(({ session }) => session),
    ...store
      .list('reports')
      .filter((session) => Object.values(reportsOf(tacit, session)).some(({ cwd }) => isThere(cwd))),
  ]
}

/** A slip in the name must not pass for a deletion. A full path is trusted, since its folder may be gone. */
function requireKnown(tacit: Tacit, target: Target): void {
  if ('sessionId' in target) {
    const { sessionId: id } = target
    if (!findLog(tacit.store.home, id) && forgottenAt(tacit, { id, cwd: '' }) === 0)
      throw new Failure('no-session', id)
  } else if (!isAbsolute(target.workspace) && !statOf(absolutePath(target.workspace))) {
    throw new Failure('bad-request', absolutePath(target.workspace), { reason: 'unknown-workspace' })
  }
}

/** Removes what Tacit holds of a conversation or a workspace. Directives and the content-free ledger stay. */
export async function forget(tacit: Tacit, target: Target): Promise<Forgotten> {
  const { store } = tacit
  const places = 'workspace' in target ? placesOf(target.workspace) : []
  const isThere = (cwd: string | undefined): boolean =>
    Boolean(cwd) &&
    places.length > 0 &&
    placesOf(cwd ?? '').some((place) => places.some((folder) => isInside(place, folder)))

  const removed = await store.write((tx) => {
    const sessions = new Set('sessionId' in target ? [target.sessionId] : sessionsIn(tacit, isThere))
    const folders = new Set([...sessions].map(folderOf))
    const reports = [...folders].flatMap((folder) => Object.values(reportsOf(tacit, folder)))
    const quoted = new Set(
      reports.flatMap(({ problems }) => problems.map(({ what }) => clip(what, EXAMPLE_CHARS))),
    )
    const forgotten = { reports: 0, turns: 0, jobs: 0, examples: 0 }
    for (const folder of folders) {
      const path = folderPath(folder)
      for (const name of store.list(path))
        if (/^\d+\.json\.(?:damaged|tmp)-/.test(name)) tx.remove(`${path}/${name}`)
      forgotten.reports += removeReports(tacit, tx, folder)
    }
    for (const session of sessions) {
      forgotten.turns += tx.run('DELETE FROM turns WHERE session = ?', session)
      forgotten.jobs += tx.run('DELETE FROM queue WHERE session = ?', session)
      tx.run('DELETE FROM mistakes WHERE session = ?', session)
    }
    if (Object.values(forgotten).every((count) => count === 0)) requireKnown(tacit, target)
    const tombstones =
      'sessionId' in target ? [['session', target.sessionId]] : places.map((place) => ['workspace', place])
    for (const tombstone of tombstones)
      tx.run('INSERT OR REPLACE INTO forgotten VALUES (?, ?, ?)', ...tombstone, tacit.now())

    editDirectives(tacit, tx, (profile) => {
      for (const report of reports) uncount(profile, report)
      for (const pattern of profile.patterns) {
        const { lastExample, exampleSession, exampleCwd } = pattern
        if (
          !lastExample ||
          !(quoted.has(lastExample) || sessions.has(exampleSession ?? '') || isThere(exampleCwd))
        )
          continue
        Object.assign(pattern, { lastExample: '', exampleSession: undefined, exampleCwd: undefined })
        forgotten.examples++
      }
      for (const directive of profile.directives)
        directive.evidence = directive.evidence.filter(({ sessionId }) => !folders.has(sessionId))
    })
    return forgotten
  })
  store.eraseDeleted()
  return removed
}
