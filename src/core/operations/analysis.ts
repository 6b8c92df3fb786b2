import * as z from 'zod'
import { DAY_MS } from '../base/calendar.ts'
import { Failure } from '../base/failure.ts'
import { MAX_TURNS } from '../base/settings.ts'
import type { Tacit } from '../context/tacit.ts'
import { bootstrap as runBootstrap } from '../learning/analysis/bootstrap.ts'
import { eligibleTurns } from '../learning/analysis/bootstrap.ts'
import { analyseBatch, analyseTurn } from '../learning/analysis/manual.ts'
import { runDue } from '../learning/run-due.ts'
import { bulkRuns, requestCancel } from '../records/bulk-runs.ts'
import { allowedMessages, isParked, retryMessages, waitingMessages } from '../records/messages.ts'
import { readProfile } from '../records/profile/profile.ts'
import { queuedJobs } from '../records/queue.ts'
import { requireReadableSettings, settingsOf } from '../records/settings/settings.ts'
import { estimateFor } from '../usage/estimate.ts'
import type { Estimate } from '../usage/estimate.ts'
import { id, operation, sessionId, turn } from './operation.ts'

const force = z.boolean().default(false)

export const analyze = operation({
  input: z.object({ sessionId, turn, force }),
  empty: (tacit) => ({ report: null, profile: readProfile(tacit), run: null }),
  run: async (tacit, input) => ({
    ...(await analyseTurn(tacit, input.sessionId, input.turn, input.force)),
    profile: readProfile(tacit),
  }),
})

export const analyzeBatch = operation({
  input: z.object({ sessionId, turns: z.array(turn).min(1).max(MAX_TURNS), force }),
  empty: (tacit) => ({ results: [], profile: readProfile(tacit), run: null }),
  run: async (tacit, input) => ({
    ...(await analyseBatch(tacit, input.sessionId, input.turns, input.force)),
    profile: readProfile(tacit),
  }),
})

const DEFAULT_LIMIT = 20
const selection = z.object({
  sessionId: z.string().max(256).optional(),
  limit: z.int().min(1).max(MAX_TURNS).default(DEFAULT_LIMIT),
})

export const bootstrap = operation({
  input: selection,
  empty: () => ({ analyzed: 0, skipped: 0, failed: 0, directives: 0, run: null }),
  run: (tacit, input) => runBootstrap(tacit, input.sessionId, input.limit),
})

function preview(
  tacit: Tacit,
  eligible: number,
  limit: number,
): { eligible: number; limit: number; model: string; estimate: Estimate } {
  return { eligible, limit, model: settingsOf(tacit).model, estimate: estimateFor(tacit, eligible, true) }
}

export const bootstrapPreview = operation({
  input: selection,
  empty: (tacit) => ({ ...preview(tacit, 0, DEFAULT_LIMIT), skipped: 0, corrected: 0 }),
  async run(tacit, { sessionId: only, limit }) {
    const { turns, skipped } = await eligibleTurns(tacit, only, limit).catch((error) => {
      throw error instanceof Failure ? error.with({ limit }) : error
    })
    return {
      ...preview(tacit, turns.length, limit),
      skipped,
      corrected: turns.filter(({ corrected }) => corrected).length,
    }
  },
})

/** The bootstraps and batches that are running, or began in the last day. */
export const bulk = operation({
  run: (tacit) => ({
    runs: bulkRuns(tacit).filter(
      ({ running, startedAt }) => running || Math.abs(tacit.now() - startedAt) < DAY_MS,
    ),
  }),
})

export const bulkCancel = operation({
  input: z.object({ runId: id.optional() }),
  run: async (tacit, { runId }) => ({
    cancelled: await tacit.store.write((tx) => requestCancel(tacit, tx, runId)),
  }),
})

export const learn = operation({
  async run(tacit) {
    requireReadableSettings(tacit)
    if (settingsOf(tacit).paused) throw new Failure('paused')
    const parked = waitingMessages(tacit).filter(isParked)
    if (parked.length > 0) await tacit.store.write((tx) => retryMessages(tx, parked, tacit.now()))
    const { failure, ...done } = await runDue(tacit, { evenIfWaiting: true })
    const result = { ...done, waiting: queuedJobs(tacit).length + allowedMessages(tacit).length }
    if (failure) throw failure.with(result)
    return result
  },
})
