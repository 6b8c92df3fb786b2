import { clip } from '../../base/text/clip.ts'
import type { Tacit } from '../../context/tacit.ts'
import { editDirectives } from '../../directives/settle.ts'
import { recordSkipped } from '../../records/journal/skipped.ts'
import { recordJudgement } from '../../records/journal/turns.ts'
import {
  EXAMPLE_CHARS,
  bump,
  kindsOf,
  mergePatterns,
  newPattern,
  normaliseKind,
  uncount,
} from '../../records/profile/patterns.ts'
import { editProfile } from '../../records/profile/profile.ts'
import type { Profile } from '../../records/profile/schema.ts'
import { enqueue } from '../../records/queue.ts'
import { folderOf } from '../../records/reports/file.ts'
import type { Report } from '../../records/reports/file.ts'
import { addUndistilled, readReport, takeShare, writeReport } from '../../records/reports/reports.ts'
import { settingsOf } from '../../records/settings/settings.ts'
import type { Transaction } from '../../store/store.ts'
import type { Digest, Timeline } from '../../timeline/digest.ts'
import { statesStandingRule } from '../../timeline/signals/standing-rule.ts'
import { withdrawEvidence } from '../distillation/spent.ts'
import { correctedTurnOf, correctionOf, requestOf, withCorrection } from './subject.ts'
import type { Subject } from './subject.ts'

function count(profile: Profile, sessionId: string, report: Report, maxPatterns: number): void {
  // The least severe goes first, so that the worst problem of a kind leaves its example.
  for (const { kind, what } of report.problems.toReversed()) {
    const pattern =
      profile.patterns.find((known) => known.kind === normaliseKind(kind)) ?? newPattern(normaliseKind(kind))
    Object.assign(pattern, {
      lastExample: clip(what, EXAMPLE_CHARS),
      exampleCwd: report.cwd,
      exampleSession: sessionId,
      exampleTurn: report.turn,
      exampleDrewOn: report.drewOn,
    })
    // In front, so that among equal counts it is the stalest pattern that drops out.
    profile.patterns = [pattern, ...profile.patterns.filter((other) => other !== pattern)]
  }
  bump(profile, kindsOf(report.problems), 'count')
  bump(profile, kindsOf(report.strengths), 'resolved')
  profile.patterns = mergePatterns(profile.patterns).slice(0, maxPatterns)
}

export interface Findings {
  report: Report
  /** Whether the correction really was one; undefined if the model did not say. */
  judged?: boolean | undefined
  /** The directives that the mistake fell under. */
  fallsUnder?: string[]
}

/** Files a report and all that follows from it: patterns, the journal, trials, and a distillation when one is due. */
export function recordFindings(
  tacit: Tacit,
  tx: Transaction,
  subject: Subject,
  { report, judged, fallsUnder }: Findings,
): void {
  const { conversation, turn, correction } = subject
  const { maxPatterns, directiveEvery } = settingsOf(tacit)
  const earlier = readReport(tacit, conversation.id, report.turn)
  const cleared = takeShare(tacit, tx, conversation.id, report.turn)
  const counted = earlier ?? cleared
  // A directive may have been distilled from the report that this one replaces, and is traced through it.
  const forks = counted?.drewOn?.filter(({ directiveId }) => !directiveId) ?? []
  const drewOn = [
    ...new Map([...forks, ...(report.drewOn ?? [])].map((each) => [JSON.stringify(each), each])).values(),
  ]
  writeReport(tacit, tx, conversation.id, drewOn.length > 0 ? { ...report, drewOn } : report)
  recordSkipped(tx, conversation.id, turn.turn, null)
  if (fallsUnder) recordJudgement(tx, conversation.id, turn.turn, judged, fallsUnder)
  editDirectives(tacit, tx, (profile) => {
    if (counted) uncount(profile, counted)
    else profile.analyzedCount++
    count(profile, conversation.id, report, maxPatterns)
    const newlyCorrected = report.followUp !== undefined && report.followUp !== earlier?.followUp
    if (!earlier || newlyCorrected) {
      profile.analysesSinceDirectives++
      addUndistilled(tx, conversation.id, report.turn)
    }
    const due =
      profile.analysesSinceDirectives >= directiveEvery || (newlyCorrected && statesStandingRule(correction))
    // A bootstrap ends with a distillation of its own.
    if (due && report.trigger !== 'bootstrap')
      enqueue(tacit, tx, { kind: 'distil', provider: turn.provider, model: turn.model })
  })
}

/** After a mark or a thumbs-down is taken back, the report and the directives' evidence say only what is still so. */
export function withdrawCorrection(tacit: Tacit, tx: Transaction, timeline: Timeline, turn: Digest): void {
  const { id } = timeline.conversation
  const request = requestOf(timeline, turn) ?? turn
  const earlier = readReport(tacit, id, request.turn)
  const corrected = correctedTurnOf(tacit, timeline, request)
  if (!corrected) withdrawEvidence(tacit, tx, { sessionId: id, turn: request.turn })
  if (!earlier) return
  const left = corrected ? correctionOf(tacit, timeline, corrected) : { correction: '', confirmed: false }
  const report = withCorrection(earlier, left)
  writeReport(tacit, tx, id, report)
  editProfile(tacit, tx, ({ directives }) => {
    for (const ref of directives.flatMap(({ evidence }) => evidence))
      if (folderOf(ref.sessionId) === folderOf(id) && ref.turn === report.turn) ref.trigger = report.trigger
  })
}
