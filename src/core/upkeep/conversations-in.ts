import { HARNESS } from '../agents/names.ts'
import type { Tacit } from '../context/tacit.ts'
import { hookFolders } from '../records/hook-sessions.ts'
import { journalledFolders, journalledSessions } from '../records/journal/turns.ts'
import { allMessages } from '../records/messages.ts'
import { queuedJobs } from '../records/queue.ts'
import { clearedShares, everyReport } from '../records/reports/reports.ts'
import { allTellings } from '../records/tellings.ts'
import { excerptLimits } from '../timeline/digest.ts'
import type { Timeline } from '../timeline/digest.ts'

export const EVERY_EXCERPT = excerptLimits(Number.MAX_SAFE_INTEGER)

export interface Found {
  /** The conversations whose logs can be read. */
  timelines: Timeline[]
  /** Those that the store names, with or without a log. */
  ids: string[]
}

/** Every conversation that took place in a folder for which `isThere` holds. It reads all logs and reports. */
export async function conversationsIn(
  tacit: Tacit,
  isThere: (cwd: string | undefined) => boolean,
): Promise<Found> {
  const ids = [
    ...journalledSessions(tacit, journalledFolders(tacit).filter(isThere)),
    ...[...queuedJobs(tacit), ...hookFolders(tacit)].flatMap(({ session, cwd }) =>
      isThere(cwd) ? [session] : [],
    ),
    ...[...allTellings(tacit), ...allMessages(tacit)].flatMap(({ sessionId, cwd, agent }) =>
      agent === HARNESS && isThere(cwd) ? [sessionId] : [],
    ),
    ...clearedShares(tacit).flatMap(({ sessionId, share }) => (isThere(share.cwd) ? [sessionId] : [])),
  ]
  for (const { sessionId, report } of await everyReport(tacit.store))
    if (isThere(report?.cwd)) ids.push(sessionId)
  const timelines: Timeline[] = []
  for (const log of await tacit.conversations.list()) {
    const read = await tacit.conversations.readListed(log, EVERY_EXCERPT)
    if (read.outcome !== 'read') continue
    const { cwd, alsoIn = [] } = read.timeline.conversation
    if ([cwd, ...alsoIn].some(isThere)) timelines.push(read.timeline)
  }
  return { timelines, ids: [...new Set(ids)] }
}
