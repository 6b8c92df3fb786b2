import { Failure } from '../../base/failure.ts'
import { clip } from '../../base/text/clip.ts'
import type { Tacit } from '../../context/tacit.ts'
import { editDirectives } from '../../directives/settle.ts'
import { callModel, writeGated } from '../../model/call.ts'
import type { Call } from '../../model/call.ts'
import { withClaim } from '../../records/claims.ts'
import { journalRow, recordJudgement, recordSkipped } from '../../records/journal/turns.ts'
import {
  bump,
  EXAMPLE_CHARS,
  kindsOf,
  mergePatterns,
  normaliseKind,
  uncount,
} from '../../records/profile/patterns.ts'
import { editProfile, readProfile } from '../../records/profile/profile.ts'
import { newPattern } from '../../records/profile/schema.ts'
import type { Profile } from '../../records/profile/schema.ts'
import { enqueue } from '../../records/queue.ts'
import type { AnalysisKind } from '../../records/queue.ts'
import { folderOf, FOLLOW_UP_CHARS } from '../../records/reports/file.ts'
import type { Report } from '../../records/reports/file.ts'
import { addUndistilled, readReport, takeShare, writeReport } from '../../records/reports/reports.ts'
import { isPaused, settingsOf } from '../../records/settings/settings.ts'
import type { Source } from '../../records/sources.ts'
import type { Transaction } from '../../store/store.ts'
import { normalisePath } from '../../store/workspaces.ts'
import { EXCERPT_CHARS } from '../../timeline/digest.ts'
import type { Digest, Timeline } from '../../timeline/digest.ts'
import { statesStandingRule } from '../../timeline/signals/standing-rule.ts'
import type { OpenRun } from '../../usage/open-run.ts'
import { ensureJournalled } from '../../usage/record-turns.ts'
import { withdrawEvidence } from '../distillation/spent.ts'
import { DIAGNOSE, LEARN_FROM_GOOD } from './prompts.ts'
import { correctedTurnOf, correctionOf, evidenceOf, requestOf, withCorrection } from './subject.ts'
import type { Subject } from './subject.ts'

type Trigger = AnalysisKind | 'manual' | 'bootstrap'

async function ask(tacit: Tacit, call: Call<unknown>, subject: Subject, trigger: Trigger): Promise<Findings> {
  const { conversation, request, correction, confirmed } = subject
  const reportOf = (
    model: string,
    fields: Pick<Report, 'problems' | 'improvedPrompt' | 'explanation'> & Partial<Report>,
  ): Report => ({
    ok: true,
    turn: request.turn,
    time: tacit.now(),
    model,
    ...fields,
    trigger,
    promptExcerpt: clip(request.prompt, EXCERPT_CHARS),
    ...(conversation.cwd && { cwd: normalisePath(conversation.cwd) }),
  })
  if (trigger === 'good') {
    const { answer, model } = await callModel(tacit, LEARN_FROM_GOOD, call)
    const improvedPrompt = clip(request.prompt, 8000)
    return {
      report: reportOf(model, { problems: [], improvedPrompt, explanation: answer.lesson, ...answer }),
    }
  }
  const { answer, model } = await callModel(tacit, DIAGNOSE, call)
  const { wasCorrection, fallsUnder, ...diagnosis } = answer
  if (!correction && !confirmed) return { report: reportOf(model, diagnosis) }
  const stands = correction && (confirmed || wasCorrection !== false)
  const followUp = stands ? { followUp: clip(correction, FOLLOW_UP_CHARS) } : {}
  const { directives } = readProfile(tacit)
  return {
    report: reportOf(model, { ...diagnosis, ...followUp, ...(confirmed && { markedWrong: true }) }),
    // The model was told of the mark, so its verdict is not kept: it would still count after an unmark.
    judged: confirmed ? undefined : (wasCorrection ?? undefined),
    fallsUnder: (fallsUnder ?? []).filter((id) => directives.some((directive) => directive.id === id)),
  }
}

/** Adds whose words the report may repeat, and leaves out a correction that was withdrawn during the call. */
function finalReport(
  tacit: Tacit,
  subject: Subject,
  { report, fallsUnder = [] }: Findings,
  sources: Source[],
): Report {
  const { conversation, timeline, turn, confirmed } = subject
  const drewOn = sources.filter(({ sessionId, copyOf, directiveId }) =>
    directiveId ? fallsUnder.includes(directiveId) : copyOf !== undefined || sessionId !== conversation.id,
  )
  const traced = drewOn.length > 0 ? { ...report, drewOn } : report
  const now = correctionOf(tacit, timeline, turn)
  const withdrawn =
    (confirmed && !now.confirmed) || journalRow(tacit, conversation.id, turn.turn)?.marked === 0
  return withdrawn ? withCorrection(traced, now) : traced
}

/**
 * Analyses one turn, or throws `busy` if any process is already analysing it. `replaces` says whether the
 * turn's existing report may be replaced; it is asked under the claim, so two requests cannot both pay.
 */
export function analyse(
  tacit: Tacit,
  run: OpenRun,
  subject: Subject,
  trigger: Trigger,
  replaces: (earlier: Report) => boolean,
): Promise<Report> {
  const { conversation, request } = subject
  const work = async (): Promise<Report> => {
    const earlier = readReport(tacit, conversation.id, request.turn)
    if (earlier && !replaces(earlier)) throw new Failure('already-analyzed')
    const { input, sources } = evidenceOf(tacit, subject)
    const origin = { sources, automatic: trigger !== 'manual' && trigger !== 'bootstrap' }
    const call = { run, input, origin, route: subject.turn, sessionId: conversation.id, turn: request.turn }
    const findings = await ask(tacit, call, subject, trigger)
    return writeGated(tacit, origin, (tx) => {
      if (!isPaused(tacit)) ensureJournalled(tacit, tx, subject.timeline, subject.turn)
      const report = finalReport(tacit, subject, findings, sources)
      recordFindings(tacit, tx, subject, { ...findings, report })
      return report
    })
  }
  return withClaim(tacit, `turn:${conversation.id}/${request.turn}`, work)
}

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
  const all = [...forks, ...(report.drewOn ?? [])]
  const drewOn = [...new Map(all.map((each) => [JSON.stringify(each), each])).values()]
  writeReport(tacit, tx, conversation.id, drewOn.length > 0 ? { ...report, drewOn } : report)
  recordSkipped(tx, conversation.id, turn.turn, null)
  if (fallsUnder) recordJudgement(tx, conversation.id, turn.turn, judged, fallsUnder)
  editDirectives(tacit, tx, ({ profile }) => {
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
