import type { Tacit } from '../../context/tacit.ts'
import { correctedTurns } from '../../records/journal/turns.ts'
import type { SkipReason } from '../../records/journal/turns.ts'
import { queuedJobs } from '../../records/queue.ts'
import { reportedTurns } from '../../records/reports/file.ts'
import type { TurnSummary } from '../../timeline/digest.ts'

/** `none`: no automatic analysis was skipped. The turn was found by a scan, or its report was deleted. */
export type NoReport = SkipReason | 'none'

/** The corrected turns that have no report and wait for none, each with the reason. */
export function missingReports(
  tacit: Tacit,
  sessionId: string,
  turns: readonly TurnSummary[],
): { turn: number; reason: NoReport }[] {
  const corrected = correctedTurns(tacit, sessionId)
  const queued = queuedJobs(tacit).flatMap((job) => (job.session === sessionId ? [job.turn] : []))
  const covered = new Set([...reportedTurns(tacit.store, sessionId), ...queued])
  // A continuation's report is filed under the request before it.
  return turns
    .filter(
      ({ turn, continuation }) =>
        corrected.has(turn) && !covered.has(turn) && (!continuation || corrected.get(turn)),
    )
    .map(({ turn }) => ({ turn, reason: corrected.get(turn) ?? 'none' }))
}
