import type { Tacit } from '../../context/tacit.ts'
import { forgottenTest } from '../../records/forgotten.ts'
import { journalOf } from '../../records/journal/turns.ts'
import { allowedMessages } from '../../records/messages.ts'
import type { EvidenceRef } from '../../records/profile/schema.ts'
import { reportSources } from '../../records/reports/file.ts'
import type { Report } from '../../records/reports/file.ts'
import { latestReports, readReport } from '../../records/reports/reports.ts'
import { undistilled } from '../../records/reports/undistilled.ts'
import type { Undistilled } from '../../records/reports/undistilled.ts'
import { mayBeSent, settingsOf } from '../../records/settings/settings.ts'
import type { Source } from '../../records/sources.ts'
import { tellingsIn } from '../../records/tellings.ts'
import { findQuote } from '../../timeline/signals/typed-words.ts'

const LATEST_READ = 60
const BATCH = 12

export interface Found extends Report {
  ref: EvidenceRef
  sources: Source[]
  /** The user's correction of the turn; empty if there is none. */
  correction: string
  /** The user went on with the conversation, so it was not a one-turn script. */
  answered: boolean
}

export interface Batch {
  /** The reports that this batch marks as distilled, usable or not. */
  taken: Undistilled[]
  /** The usable reports among those, oldest first. */
  fresh: Found[]
  /** Reports that an earlier distillation has seen, newest first. */
  earlier: Found[]
  /** Whether more is left for another distillation. */
  more: boolean
}

/** A correction that gave a teaching has been used, and is not evidence a second time. */
function gaveTeaching(tacit: Tacit, sessionId: string, { turn, followUp = '' }: Report): boolean {
  return tellingsIn(tacit, sessionId).some(
    ({ repliesTo, quote }) =>
      followUp !== '' && (repliesTo === turn || findQuote(followUp, quote) !== undefined),
  )
}

function usable(tacit: Tacit, sessionId: string, report: Report | null): Found[] {
  if (!report || !mayBeSent(settingsOf(tacit), report.cwd)) return []
  const sources = reportSources(sessionId, report)
  if (sources.some(forgottenTest(tacit)) || gaveTeaching(tacit, sessionId, report)) return []
  const journal = journalOf(tacit, sessionId)
  const overruled = journal.some(({ turn, corrected }) => turn === report.turn && corrected === 0)
  const correction = overruled ? '' : (report.followUp ?? '')
  const answered = correction !== '' || report.turn > 1 || journal.some(({ corrected }) => corrected !== null)
  return [
    {
      ...report,
      ref: { sessionId, turn: report.turn, trigger: report.trigger },
      sources,
      correction,
      answered,
    },
  ]
}

/** The next reports that no distillation has seen. One whose correction still waits for listening is left for later. */
export function nextBatch(tacit: Tacit): Batch {
  const unheard = new Set(
    allowedMessages(tacit).flatMap(({ correction, sessionId }) => (correction ? [sessionId] : [])),
  )
  const all = undistilled(tacit)
  const ready = all.filter(({ sessionId }) => !unheard.has(sessionId))
  const taken = ready.slice(0, BATCH)
  const isSeen = (sessionId: string, turn: number): boolean =>
    !all.some((each) => each.sessionId === sessionId && each.turn === turn)
  return {
    taken,
    fresh: taken.flatMap(({ sessionId, turn }) =>
      usable(tacit, sessionId, readReport(tacit, sessionId, turn)),
    ),
    earlier: latestReports(tacit, LATEST_READ).flatMap(({ sessionId, report }) =>
      isSeen(sessionId, report.turn) ? usable(tacit, sessionId, report) : [],
    ),
    more: ready.length > taken.length,
  }
}
