import { Failure, asFailure } from '../base/failure.ts'
import { clip } from '../base/text/clip.ts'
import type { Tacit } from '../context/tacit.ts'
import { passGate } from '../model/gate.ts'
import { givePlaceBack, takePlace } from '../records/daily-cap.ts'
import { recordSkipped } from '../records/journal/skipped.ts'
import { isAnalysis } from '../records/queue.ts'
import type { AnalysisKind, Job } from '../records/queue.ts'
import { FOLLOW_UP_CHARS } from '../records/reports/file.ts'
import type { Report } from '../records/reports/file.ts'
import { readReport } from '../records/reports/reports.ts'
import { OpenRun } from '../usage/open-run.ts'
import { analyse } from './analysis/analyse.ts'
import { withCorrection } from './analysis/correction.ts'
import { recordFindings } from './analysis/findings.ts'
import { evidenceOf, requireTimeline, subjectOf } from './analysis/subject.ts'
import type { Subject } from './analysis/subject.ts'
import { distil } from './distillation/distil.ts'
import { distilStyle } from './style.ts'

export type Outcome = 'analyzed' | 'distilled' | 'proposed' | 'capped'

export function runFor(tacit: Tacit, job: Job): OpenRun {
  if (isAnalysis(job))
    return new OpenRun(tacit, {
      type: 'analysis',
      trigger: job.kind,
      sessionId: job.session,
      turn: job.turn,
      cwd: job.cwd,
    })
  if (job.kind === 'checks')
    return new OpenRun(tacit, { type: 'check-proposal', trigger: 'auto', cwd: job.cwd })
  return new OpenRun(
    tacit,
    job.kind === 'distil'
      ? { type: 'directive-distillation', trigger: 'auto' }
      : { type: 'style-distillation', trigger: 'feedback' },
  )
}

/** A turn gets one automatic analysis, and a second only for a correction that is not in its report yet. */
function isNewsTo(report: Report, kind: AnalysisKind, { correction, confirmed }: Subject): boolean {
  if (kind !== 'correction') return false
  if (correction === '') return confirmed && !report.markedWrong
  return (
    report.followUp !== clip(correction, FOLLOW_UP_CHARS) && (confirmed || report.trigger !== 'correction')
  )
}

async function analyseQueued(
  tacit: Tacit,
  run: OpenRun,
  job: Job & { kind: AnalysisKind },
): Promise<Outcome> {
  const subject = subjectOf(
    tacit,
    await requireTimeline(tacit, job.session, job.turn),
    job.turn,
    job.note,
    job.kind === 'correction',
  )
  const isNews = (report: Report): boolean => isNewsTo(report, job.kind, subject)
  const day = await tacit.store.write((tx) => {
    passGate(tacit, { sources: evidenceOf(tacit, subject).sources, automatic: true })
    const earlier = readReport(tacit, job.session, subject.request.turn)
    if (earlier && !isNews(earlier)) throw new Failure('already-analyzed')
    const place = takePlace(tacit, tx, job.kind)
    if (!place) recordSkipped(tx, job.session, job.turn, 'capped')
    // With the cap used up, the correction is still added to the turn's existing report, without a call.
    if (!place && earlier && subject.correction) {
      recordFindings(tacit, tx, subject, {
        report: withCorrection(earlier, subject),
      })
    }
    return place
  })
  if (!day) return 'capped'
  try {
    run.results['ok'] = 0
    await analyse(tacit, run, subject, job.kind, isNews)
    run.results['ok'] = 1
    return 'analyzed'
  } catch (error) {
    await tacit.store.write((tx) => recordSkipped(tx, job.session, job.turn, asFailure(error).code))
    throw error
  } finally {
    if (!run.spent) await tacit.store.write((tx) => givePlaceBack(tx, day))
  }
}

export async function doJob(tacit: Tacit, run: OpenRun, job: Job): Promise<Outcome> {
  if (isAnalysis(job)) return analyseQueued(tacit, run, job)
  const route = { provider: job.provider, model: job.model }
  if (job.kind === 'checks') {
    await (await import('./proposals/propose.ts')).proposeChecks(tacit, run, route, job.cwd)
    return 'proposed'
  }
  if (job.kind === 'style') await distilStyle(tacit, run, route)
  else if (!(await distil(tacit, run, route, ''))) throw new Failure('busy')
  return 'distilled'
}
