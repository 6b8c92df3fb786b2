import * as z from 'zod'
import { DAY_MS } from '../base/calendar.ts'
import { Failure, causeOf } from '../base/failure.ts'
import type { Cause, Code } from '../base/failure.ts'
import { MAX_TURNS } from '../base/settings.ts'
import type { Tacit } from '../context/tacit.ts'
import { analyse } from '../learning/analysis/analyse.ts'
import { bootstrap as runBootstrap, eligibleTurns } from '../learning/analysis/bootstrap.ts'
import { Bulk } from '../learning/analysis/bulk.ts'
import { requireTimeline, subjectOf } from '../learning/analysis/subject.ts'
import { runDue } from '../learning/run-due.ts'
import { bulkRuns, requestCancel } from '../records/bulk-runs.ts'
import { allowedMessages, isParked, retryMessages, waitingMessages } from '../records/messages.ts'
import { readProfile } from '../records/profile/profile.ts'
import { queuedJobs } from '../records/queue.ts'
import type { Report } from '../records/reports/file.ts'
import { requireReadableSettings, settingsOf } from '../records/settings/settings.ts'
import { estimateFor } from '../usage/estimate.ts'
import type { Estimate } from '../usage/estimate.ts'
import { OpenRun, withRun } from '../usage/open-run.ts'
import { id, operation, sessionId, turn } from './operation.ts'

const force = z.boolean().default(false)

export const analyze = operation({
  input: z.object({ sessionId, turn, force }),
  empty: (tacit) => ({ report: null, profile: readProfile(tacit), run: null }),
  async run(tacit, { force, ...at }) {
    const subject = subjectOf(tacit, await requireTimeline(tacit, at.sessionId, at.turn), at.turn)
    const { cwd } = subject.conversation
    return withRun(tacit, { type: 'analysis', trigger: 'manual', ...at, cwd }, async (run) => {
      run.results['ok'] = 0
      const report = await analyse(tacit, run, subject, 'manual', () => force)
      run.results['ok'] = 1
      return { report, profile: readProfile(tacit) }
    })
  },
})

interface TurnResult extends Omit<Cause, 'code'> {
  turn: number
  ok: boolean
  code: Code | ''
  report: Report | null
}

/** Analyses many turns in one run. Each turn has a result of its own, and the batch itself does not fail. */
export const analyzeBatch = operation({
  input: z.object({ sessionId, turns: z.array(turn).min(1).max(MAX_TURNS), force }),
  empty: (tacit) => ({ results: [], profile: readProfile(tacit), run: null }),
  async run(tacit, { sessionId, turns: picked, force }) {
    const timeline = await requireTimeline(tacit, sessionId)
    const turns = [...new Set(picked)].toSorted((a, b) => a - b)
    const { cwd } = timeline.conversation
    const run = new OpenRun(tacit, { type: 'analysis-batch', trigger: 'manual', sessionId, cwd })
    const batch = new Bulk(tacit, run, 'analysis-batch', sessionId)
    const outcomes = await batch.track(() =>
      batch.analyseEach(turns, 1, async (turn) =>
        analyse(batch.tacit, run, subjectOf(tacit, timeline, turn), 'manual', () => force),
      ),
    )
    const results = outcomes.map((outcome, index): TurnResult => {
      const turn = turns[index] ?? 0
      return outcome instanceof Failure
        ? { turn, ok: false, ...causeOf(outcome), report: null }
        : { turn, ok: true, code: '', detail: '', report: outcome }
    })
    const { analyzed, failed, done } = batch.progress
    const skipped = done - analyzed - failed
    Object.assign(run.results, { requested: turns.length, analyzed, skipped })
    const summary = await run.close(skipped === turns.length)
    return { results, bulk: batch.progress, run: summary, profile: readProfile(tacit) }
  },
})

const DEFAULT_LIMIT = 20
const selection = z.object({
  sessionId: z.string().max(256).default(''),
  limit: z.int().min(1).max(MAX_TURNS).default(DEFAULT_LIMIT),
})

export const bootstrap = operation({
  input: selection,
  empty: () => ({ analyzed: 0, skipped: 0, failed: 0, directives: 0, run: null }),
  run: (tacit, input) => runBootstrap(tacit, input.sessionId, input.limit),
})

const previewOf = (
  tacit: Tacit,
  eligible: number,
): { eligible: number; model: string; estimate: Estimate } => ({
  eligible,
  model: settingsOf(tacit).model,
  estimate: estimateFor(tacit, eligible, true),
})

export const bootstrapPreview = operation({
  input: selection,
  empty: (tacit) => ({ ...previewOf(tacit, 0), limit: DEFAULT_LIMIT, skipped: 0, corrected: 0 }),
  async run(tacit, { sessionId: only, limit }) {
    const { turns, skipped } = await eligibleTurns(tacit, only, limit).catch((error) => {
      throw error instanceof Failure ? error.with({ limit }) : error
    })
    const corrected = turns.filter((each) => each.corrected).length
    return { ...previewOf(tacit, turns.length), limit, skipped, corrected }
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
