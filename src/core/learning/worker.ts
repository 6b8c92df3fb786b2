import { DAY_MS } from '../base/calendar.ts'
import { asFailure } from '../base/failure.ts'
import type { Code, Failure } from '../base/failure.ts'
import { addTotals, zeroTotals } from '../base/totals.ts'
import type { Totals } from '../base/totals.ts'
import type { Tacit } from '../context/tacit.ts'
import { endedByExit } from '../model/call.ts'
import { withClaim } from '../records/claims.ts'
import { writeFact } from '../records/facts.ts'
import { heldJobs, holdJob } from '../records/held-jobs.ts'
import { allowedJobs, claimOf, dequeue, findJob, isAnalysis, reschedule } from '../records/queue.ts'
import type { Job } from '../records/queue.ts'
import { shortfall } from '../usage/limits.ts'
import { currentLimits } from '../usage/room.ts'
import { stopsWork } from './analysis/bulk.ts'
import { doJob, runFor } from './jobs.ts'
import type { Outcome } from './jobs.ts'
import { listenToNext } from './listening/waiting.ts'

const MAX_TRIES = 3
const RETRY_AFTER_MS = [30_000, 300_000]

/** The job has nothing left to do. */
const OBSOLETE: Code[] = ['already-analyzed', 'continuation', 'excluded-workspace', 'forgotten']

/** The job is not at fault, so it waits this long. It uses a try only if it made a call that may be billed. */
const POSTPONED: Partial<Record<Code, number>> = {
  busy: 5000,
  paused: 0,
  'no-llm': 60_000,
  // Sooner if the limit gets room: see `dueJobs`.
  'budget-exceeded': 600_000,
  'damaged-settings': 60_000,
}

export interface Drained extends Record<Outcome | 'skipped' | 'failed' | 'dropped', number> {
  /** Messages, and the teachings found in them. */
  listened: number
  taught: number
  totals: Totals
  /** The latest failure. */
  failure: Failure | undefined
}

async function finish(tacit: Tacit, job: Job): Promise<void> {
  await tacit.store.write((tx) => {
    dequeue(tx, job)
    writeFact(tx, 'cutShort', '')
  })
}

async function drop(tacit: Tacit, job: Job, cause: string, drained: Drained): Promise<void> {
  await finish(tacit, job)
  const subject = isAnalysis(job) ? ` of ${job.session}, turn ${job.turn}` : ''
  tacit.store.problems.record('job-dropped', `${job.kind}${subject}: ${cause}`)
  drained.dropped++
}

async function work(tacit: Tacit, id: number, drained: Drained): Promise<void> {
  const { store } = tacit
  // The try is counted first, so that a job that crashes its process is dropped too.
  const job = await store.write((tx) => {
    const found = findJob(tacit, id)
    if (found) reschedule(tx, found, found.tries + 1, tacit.now() + (RETRY_AFTER_MS[found.tries] ?? 0))
    return found
  })
  if (!job) return
  if (job.tries >= MAX_TRIES) return drop(tacit, job, 'interrupted', drained)
  const run = runFor(tacit, job)
  const outcome = await doJob(tacit, run, job).catch(asFailure)
  await run.close()
  addTotals(drained.totals, run.totals)
  if (typeof outcome === 'string' || OBSOLETE.includes(outcome.code)) {
    drained[typeof outcome === 'string' ? outcome : 'skipped']++
    return finish(tacit, job)
  }
  const exiting = endedByExit(tacit, outcome)
  const wait = tacit.signal.aborted ? 0 : POSTPONED[outcome.code]
  if (outcome.code !== 'busy') {
    drained.failed++
    drained.failure = outcome
    if (!exiting) store.report(outcome)
  }
  const usedTry = wait === undefined || run.spent
  if (usedTry && job.tries + 1 >= MAX_TRIES)
    return drop(tacit, job, exiting ? 'interrupted' : outcome.code, drained)
  await store.write((tx) => {
    const { needed }: { needed?: number } = outcome.fields
    holdJob(tacit, tx, job.id, needed)
    if (wait !== undefined) reschedule(tx, job, job.tries + Number(usedTry), tacit.now() + wait)
    if (exiting && run.spent) writeFact(tx, 'cutShort', 'yes')
  })
}

/** The jobs whose wait is over, and those that a limit held up and that now fit under it. */
function dueJobs(tacit: Tacit): Job[] {
  const now = tacit.now()
  const held = heldJobs(tacit)
  const limits = held.size > 0 ? currentLimits(tacit) : undefined
  return allowedJobs(tacit).filter(({ id, dueAt }) => {
    const needed = held.get(id)
    // No wait is as long as a day, so such a time was set by a clock that was ahead.
    if (dueAt <= now || dueAt > now + DAY_MS) return true
    return limits !== undefined && needed !== undefined && !shortfall(limits, needed)
  })
}

/** Listens to the messages and runs the jobs that are due, each at most once. `evenIfWaiting` also runs those that wait for a retry. */
export async function drain(
  tacit: Tacit,
  evenIfWaiting: boolean,
  goOn: () => boolean = () => true,
): Promise<Drained> {
  const drained: Drained = {
    listened: 0,
    taught: 0,
    analyzed: 0,
    distilled: 0,
    proposed: 0,
    capped: 0,
    skipped: 0,
    failed: 0,
    dropped: 0,
    totals: zeroTotals(),
    failure: undefined,
  }
  const [tried, triedMessages] = [new Set<number>(), new Set<number>()]
  while (goOn() && !tacit.signal.aborted && !(drained.failure && stopsWork(drained.failure.code))) {
    // Listening runs first: a correction that gives a teaching is no evidence for a distillation.
    const listened = await listenToNext(tacit, triedMessages, evenIfWaiting)
    if (listened) {
      drained.listened += listened.messages
      drained.taught += listened.teachings
      drained.failed += Number(listened.failure !== undefined)
      drained.failure = listened.failure ?? drained.failure
      addTotals(drained.totals, listened.totals)
      continue
    }
    const due = (evenIfWaiting ? allowedJobs(tacit) : dueJobs(tacit)).filter(({ id }) => !tried.has(id))
    tacit.onProgress({ done: tried.size, total: tried.size + due.length })
    const [job] = due
    if (!job) break
    tried.add(job.id)
    await withClaim(
      tacit,
      claimOf(job),
      () => work(tacit, job.id, drained),
      () => {},
    )
  }
  return drained
}
