import { Failure, asFailure } from '../../base/failure.ts'
import type { Route } from '../../base/route.ts'
import type { Tacit } from '../../context/tacit.ts'
import type { BulkRun } from '../../records/bulk-runs.ts'
import { withClaim } from '../../records/claims.ts'
import { readProfile } from '../../records/profile/profile.ts'
import { enqueue } from '../../records/queue.ts'
import { settingsOf } from '../../records/settings/settings.ts'
import type { Timeline } from '../../timeline/digest.ts'
import { withRun } from '../../usage/open-run.ts'
import type { OpenRun, RunSummary } from '../../usage/open-run.ts'
import { distil } from '../distillation/distil.ts'
import { analyse } from './analyse.ts'
import { BOOTSTRAP_CLAIM } from './bootstrap-progress.ts'
import { Bulk } from './bulk.ts'
import { eligibleTurns } from './eligible.ts'
import type { Candidate } from './eligible.ts'
import { requireTimeline, subjectOf } from './subject.ts'

export interface Bootstrapped {
  analyzed: number
  skipped: number
  failed: number
  /** How many directives are stored now. */
  directives: number
  bulk: BulkRun
}

/** Returns the route of the last turn that was analysed, if any was. */
async function analyseAll(bulk: Bulk, run: OpenRun, turns: readonly Candidate[]): Promise<Route | undefined> {
  const { tacit } = bulk
  const timelines = new Map<string, Promise<Timeline>>()
  const { bootstrapConcurrency } = settingsOf(tacit)
  const outcomes = await bulk.analyseEach(turns, bootstrapConcurrency, async ({ sessionId, turn }) => {
    const timeline = timelines.get(sessionId) ?? requireTimeline(tacit, sessionId)
    timelines.set(sessionId, timeline)
    const subject = subjectOf(tacit, await timeline, turn)
    await analyse(tacit, run, subject, 'bootstrap', () => false)
    return { provider: subject.turn.provider, model: subject.turn.model }
  })
  return outcomes.findLast((outcome): outcome is Route => !(outcome instanceof Failure))
}

async function distilOrQueue(bulk: Bulk, run: OpenRun, route: Route, sessionId: string): Promise<void> {
  const { tacit } = bulk
  const outcome = bulk.stoppedBy ?? (await distil(tacit, run, route, sessionId, false).catch(asFailure))
  if (outcome instanceof Failure) bulk.stop(outcome)
  // The analyses are paid for, so their distillation is queued, unless the user asked for the spending to stop.
  if (outcome !== true && !bulk.cancelled)
    await tacit.store.write((tx) => enqueue(tacit, tx, { kind: 'distil', ...route }))
}

async function learnFrom(
  tacit: Tacit,
  run: OpenRun,
  sessionId: string | undefined,
  limit: number,
): Promise<Bootstrapped> {
  const eligible = await eligibleTurns(tacit, sessionId, limit)
  const bulk = new Bulk(tacit, run, 'bootstrap', sessionId ?? '')
  await bulk.track(async () => {
    const route = await analyseAll(bulk, run, eligible.turns)
    if (route) await distilOrQueue(bulk, run, route, sessionId ?? '')
  })
  const { analyzed, failed, done, total } = bulk.progress
  const skipped = eligible.skipped + done - analyzed - failed
  const directives = readProfile(tacit).directives.length
  Object.assign(run.results, { requested: limit, eligible: total, analyzed, skipped, directives })
  const result = { analyzed, skipped, failed, directives, bulk: bulk.progress }
  const failure = bulk.stoppedBy ?? (analyzed === 0 ? bulk.lastFailure : undefined)
  if (failure) throw new Failure(failure.code, failure.message, { ...failure.fields, ...result })
  return result
}

/** Analyses past turns, then distils once. Only one bootstrap runs at a time, across all processes. */
export function bootstrap(
  tacit: Tacit,
  sessionId: string | undefined,
  limit: number,
): Promise<Bootstrapped & { run: RunSummary | null }> {
  const subject = { type: 'bootstrap', trigger: 'bootstrap', sessionId: sessionId ?? '' } as const
  return withClaim(
    tacit,
    BOOTSTRAP_CLAIM,
    () => withRun(tacit, subject, (run) => learnFrom(tacit, run, sessionId, limit)),
    () => {
      throw new Failure('busy')
    },
  )
}
