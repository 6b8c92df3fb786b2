import { Failure, asFailure } from '../base/failure.ts'
import type { Code } from '../base/failure.ts'
import { clip } from '../base/text/clip.ts'
import type { Tacit } from '../context/tacit.ts'
import { passGate } from '../model/call.ts'
import { runQueues } from '../queue/scheduler.ts'
import type { Pass, PassOptions, Queue } from '../queue/scheduler.ts'
import { givePlaceBack, takePlace } from '../records/daily-cap.ts'
import { recordSkipped } from '../records/journal/turns.ts'
import { allowedJobs, claimOf, dequeue, isAnalysis } from '../records/queue.ts'
import type { AnalysisKind, Job } from '../records/queue.ts'
import { FOLLOW_UP_CHARS } from '../records/reports/file.ts'
import type { Report } from '../records/reports/file.ts'
import { readReport } from '../records/reports/reports.ts'
import { OpenRun } from '../usage/open-run.ts'
import type { RunSubject } from '../usage/open-run.ts'
import { analyse, recordFindings } from './analysis/analyse.ts'
import { evidenceOf, requireTimeline, subjectOf, withCorrection } from './analysis/subject.ts'
import type { Subject } from './analysis/subject.ts'
import { distil } from './distillation/distil.ts'
import { judgementQueue } from './judging/judge.ts'
import { messageQueue } from './listening/waiting.ts'
import { distilStyle } from './style.ts'

type Outcome = 'analyzed' | 'distilled' | 'proposed' | 'capped' | 'skipped'
type JobCounts = Record<Outcome | 'dropped', number>

/** The job has nothing left to do. */
const OBSOLETE: Code[] = ['already-analyzed', 'continuation', 'excluded-workspace', 'forgotten']

function runSubjectOf(job: Job): RunSubject {
  const { kind, session: sessionId, turn, cwd } = job
  if (isAnalysis(job)) return { type: 'analysis', trigger: kind, sessionId, turn, cwd }
  if (kind === 'checks') return { type: 'check-proposal', trigger: 'auto', cwd }
  if (kind === 'distil') return { type: 'directive-distillation', trigger: 'auto' }
  return { type: 'style-distillation', trigger: 'feedback' }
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
  const timeline = await requireTimeline(tacit, job.session, job.turn)
  const subject = subjectOf(tacit, timeline, job.turn, job.note, job.kind === 'correction')
  const isNews = (report: Report): boolean => isNewsTo(report, job.kind, subject)
  const day = await tacit.store.write((tx) => {
    passGate(tacit, { sources: evidenceOf(tacit, subject).sources, automatic: true })
    const earlier = readReport(tacit, job.session, subject.request.turn)
    if (earlier && !isNews(earlier)) throw new Failure('already-analyzed')
    const place = takePlace(tacit, tx, job.kind)
    if (!place) recordSkipped(tx, job.session, job.turn, 'capped')
    // With the cap used up, the correction is still added to the turn's existing report, without a call.
    if (!place && earlier && subject.correction)
      recordFindings(tacit, tx, subject, { report: withCorrection(earlier, subject) })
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

async function doJob(tacit: Tacit, run: OpenRun, job: Job): Promise<Outcome> {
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

/** The queued analyses, distillations and check proposals. It adds how each one ends to `counts`. */
function jobQueue(tacit: Tacit, counts: JobCounts): Queue<Job> {
  const finish = async (job: Job, outcome: keyof JobCounts): Promise<void> => {
    await tacit.store.write((tx) => dequeue(tx, job))
    counts[outcome]++
  }
  const skipIfObsolete = (error: unknown): Outcome => {
    if (OBSOLETE.includes(asFailure(error).code)) return 'skipped'
    throw error
  }
  return {
    allowed: () => allowedJobs(tacit),
    claimOf,
    inOrder: false,
    table: 'queue',
    usesTry: ({ spent, postponed }) => spent || !postponed,
    expected: ['busy'],
    onProgress: (progress) => tacit.onProgress(progress),
    taskFor: (job) => ({
      items: [job],
      open: () => new OpenRun(tacit, runSubjectOf(job)),
      work: async (run) => finish(job, await doJob(tacit, run, job).catch(skipIfObsolete)),
    }),
    async drop(job, cause) {
      await finish(job, 'dropped')
      const subject = isAnalysis(job) ? ` of ${job.session}, turn ${job.turn}` : ''
      tacit.store.problems.record('job-dropped', `${job.kind}${subject}: ${cause}`)
    },
  }
}

/** Listens to the messages and runs the jobs that are due, and returns. It starts no timer that outlives it. */
export async function runDue(
  tacit: Tacit,
  options: PassOptions = {},
): Promise<Pass & JobCounts & { listened: number; taught: number }> {
  const messages = { listened: 0, taught: 0 }
  const jobs = { analyzed: 0, distilled: 0, proposed: 0, capped: 0, skipped: 0, dropped: 0 }
  // Listening runs first: a correction that gives a teaching is no evidence for a distillation.
  const queues = [messageQueue(tacit, messages), judgementQueue(tacit), jobQueue(tacit, jobs)]
  const pass = await runQueues(tacit, queues, options)
  return { ...messages, ...jobs, ...pass }
}
