import { Failure, asFailure } from '../../base/failure.ts'
import type { Route } from '../../base/route.ts'
import { tokenCount } from '../../base/totals.ts'
import type { Tacit } from '../../context/tacit.ts'
import { holdClaim, withClaim } from '../../records/claims.ts'
import { readProfile } from '../../records/profile/profile.ts'
import { enqueue } from '../../records/queue.ts'
import { settingsOf } from '../../records/settings/settings.ts'
import type { Timeline } from '../../timeline/digest.ts'
import { withRun } from '../../usage/open-run.ts'
import type { OpenRun, RunSummary } from '../../usage/open-run.ts'
import { distil } from '../distillation/distil.ts'
import { analyse } from './analyse.ts'
import { BOOTSTRAP_CLAIM, noProgress, ownProgress } from './bootstrap-progress.ts'
import { eligibleTurns } from './eligible.ts'
import type { Candidate } from './eligible.ts'
import { isSkip, stopsWork } from './manual.ts'
import { requireTimeline, subjectOf } from './subject.ts'

export interface Bootstrapped {
  analyzed: number
  skipped: number
  failed: number
  /** How many directives are stored now. */
  directives: number
}

interface Pool {
  counts: Bootstrapped
  failure: Failure | undefined
  route: Route | undefined
}

async function publish(tacit: Tacit, run: OpenRun, done: number, total: number): Promise<void> {
  const { billedCalls, unpricedCalls, usdKnown, tokens } = run.totals
  const progress = Object.assign(ownProgress(tacit), {
    done,
    total,
    billedCalls,
    unpricedCalls,
    usdKnown,
    tokensTotal: tokenCount(tokens),
  })
  tacit.onProgress({ done, total })
  await tacit.store
    .write((tx) => holdClaim(tacit, tx, BOOTSTRAP_CLAIM, progress))
    .catch((error) => tacit.store.report(error))
}

async function analyseAll(
  tacit: Tacit,
  run: OpenRun,
  turns: readonly Candidate[],
  pool: Pool,
): Promise<void> {
  const timelines = new Map<string, Promise<Timeline>>()
  const waiting = [...turns]
  let done = 0
  const worker = async (): Promise<void> => {
    for (let next = waiting.shift(); next && !tacit.signal.aborted; next = waiting.shift()) {
      const timeline = timelines.get(next.sessionId) ?? requireTimeline(tacit, next.sessionId)
      timelines.set(next.sessionId, timeline)
      try {
        const subject = subjectOf(tacit, await timeline, next.turn)
        await analyse(tacit, run, subject, 'bootstrap', () => false)
        pool.route = { provider: subject.turn.provider, model: subject.turn.model }
        pool.counts.analyzed++
      } catch (error) {
        const failure = asFailure(error)
        pool.counts[isSkip(failure.code) ? 'skipped' : 'failed']++
        if (!isSkip(failure.code)) pool.failure = failure
        if (stopsWork(failure.code)) waiting.length = 0
      }
      await publish(tacit, run, ++done, turns.length)
    }
  }
  await Promise.all(Array.from({ length: settingsOf(tacit).bootstrapConcurrency }, worker))
}

async function learnFrom(
  tacit: Tacit,
  run: OpenRun,
  sessionId: string | undefined,
  limit: number,
): Promise<Bootstrapped> {
  Object.assign(ownProgress(tacit), noProgress(), { startedAt: tacit.now(), runId: run.id })
  const { turns, skipped } = await eligibleTurns(tacit, sessionId, limit)
  const pool: Pool = {
    counts: { analyzed: 0, skipped, failed: 0, directives: 0 },
    failure: undefined,
    route: undefined,
  }
  const { counts } = pool
  await publish(tacit, run, 0, turns.length)
  await analyseAll(tacit, run, turns, pool)

  const stopped = tacit.signal.aborted ? new Failure('timeout', 'The run was stopped.') : undefined
  let failure =
    stopped ??
    (pool.failure && (counts.analyzed === 0 || stopsWork(pool.failure.code)) ? pool.failure : undefined)
  if (counts.analyzed > 0) {
    const outcome = failure ?? (await distil(tacit, run, pool.route, sessionId ?? '', false).catch(asFailure))
    if (outcome instanceof Failure) failure = outcome
    // The analyses are paid for, so their distillation is left for later, not lost.
    if (outcome !== true)
      await tacit.store.write((tx) => enqueue(tacit, tx, { kind: 'distil', ...pool.route }))
    await publish(tacit, run, ownProgress(tacit).done, turns.length)
  }
  counts.directives = readProfile(tacit).directives.length
  Object.assign(run.results, {
    requested: limit,
    eligible: turns.length,
    analyzed: counts.analyzed,
    skipped: counts.skipped,
    directives: counts.directives,
  })
  if (failure) throw new Failure(failure.code, failure.message, { ...failure.fields, ...counts })
  return counts
}

/** Analyses past turns, then distils once. Only one runs at a time, across all processes. */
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
