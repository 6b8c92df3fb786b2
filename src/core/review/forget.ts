import { isAbsolute } from 'node:path'
import { Failure } from '../base/failure.ts'
import { clip } from '../base/text/clip.ts'
import type { Tacit } from '../context/tacit.ts'
import { editDirectives } from '../directives/settle.ts'
import { EVERY_TURN, copyKey, isForgotten, recordForgotten } from '../records/forgotten.ts'
import { deleteTurns, journalledFolders, journalledSessions } from '../records/journal/turns.ts'
import { EXAMPLE_CHARS, uncount } from '../records/profile/patterns.ts'
import { dequeueConversation, isAnalysis, queuedJobs } from '../records/queue.ts'
import { folderOf, folderPath } from '../records/reports/file.ts'
import { removeReports, reportsOf } from '../records/reports/reports.ts'
import { turnSource } from '../records/sources.ts'
import { statOf } from '../store/files.ts'
import { absolutePath, isInside, placesOf } from '../store/workspaces.ts'
import { excerptLimits, isOwn } from '../timeline/digest.ts'
import type { Timeline } from '../timeline/digest.ts'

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
  return [
    ...journalledSessions(tacit, journalledFolders(tacit).filter(isThere)),
    ...queuedJobs(tacit)
      .filter((job) => isAnalysis(job) && isThere(job.cwd))
      .map(({ session }) => session),
    ...store
      .list('reports')
      .filter((session) => Object.values(reportsOf(tacit, session)).some(({ cwd }) => isThere(cwd))),
  ]
}

async function timelinesOf(
  tacit: Tacit,
  target: Target,
  isThere: (cwd: string) => boolean,
): Promise<Timeline[]> {
  const limits = excerptLimits(EVERY_TURN)
  if ('sessionId' in target)
    return [await tacit.conversations.read(target.sessionId, limits)].flatMap((each) => each ?? [])
  const timelines: Timeline[] = []
  for (const log of await tacit.conversations.list()) {
    const read = await tacit.conversations.readListed(log, limits)
    if (read.outcome === 'read' && isThere(read.timeline.conversation.cwd)) timelines.push(read.timeline)
  }
  return timelines
}

/** A slip in the name must not pass for a deletion. A full path is trusted, since its folder may be gone. */
function requireKnown(tacit: Tacit, target: Target, hasLog: boolean): void {
  if ('sessionId' in target) {
    const { sessionId: id } = target
    if (!hasLog && !isForgotten(tacit, { sessionId: id, at: 0 })) throw new Failure('no-session', id)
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

  const hasLog = 'sessionId' in target && (await tacit.conversations.has(target.sessionId))
  const timelines = await timelinesOf(tacit, target, isThere)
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
      forgotten.turns += deleteTurns(tx, session)
      forgotten.jobs += dequeueConversation(tx, session)
    }
    if (Object.values(forgotten).every((count) => count === 0)) requireKnown(tacit, target, hasLog)
    const through = new Map([...sessions].map((id) => [id, EVERY_TURN]))
    for (const { conversation, turns } of timelines) through.set(conversation.id, turns.at(-1)?.turn ?? 0)
    recordForgotten(tx, {
      conversations: [...through].map(([id, turn]) => ({ id, through: turn })),
      turns: timelines.flatMap(({ conversation, turns }) =>
        turns
          .filter((turn) => isOwn(conversation, turn))
          .map((turn) => copyKey(turnSource(conversation, turn))),
      ),
    })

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
