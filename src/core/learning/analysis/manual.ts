import { Failure, causeOf } from '../../base/failure.ts'
import type { Cause, Code } from '../../base/failure.ts'
import type { Tacit } from '../../context/tacit.ts'
import type { BulkRun } from '../../records/bulk-runs.ts'
import type { Report } from '../../records/reports/file.ts'
import { OpenRun, withRun } from '../../usage/open-run.ts'
import type { RunSummary } from '../../usage/open-run.ts'
import { analyse } from './analyse.ts'
import { Bulk } from './bulk.ts'
import { requireTimeline, subjectOf } from './subject.ts'

export async function analyseTurn(
  tacit: Tacit,
  sessionId: string,
  turn: number,
  force: boolean,
): Promise<{ report: Report; run: RunSummary | null }> {
  const subject = subjectOf(tacit, await requireTimeline(tacit, sessionId, turn), turn)
  const { cwd } = subject.conversation
  return withRun(tacit, { type: 'analysis', trigger: 'manual', sessionId, turn, cwd }, async (run) => {
    run.results['ok'] = 0
    const report = await analyse(tacit, run, subject, 'manual', () => force)
    run.results['ok'] = 1
    return { report }
  })
}

export interface TurnResult extends Omit<Cause, 'code'> {
  turn: number
  ok: boolean
  code: Code | ''
  report: Report | null
}

/** Analyses many turns in one run. Each turn has a result of its own, and the batch itself does not fail. */
export async function analyseBatch(
  tacit: Tacit,
  sessionId: string,
  picked: number[],
  force: boolean,
): Promise<{ results: TurnResult[]; bulk: BulkRun; run: RunSummary | null }> {
  const timeline = await requireTimeline(tacit, sessionId)
  const turns = [...new Set(picked)].toSorted((a, b) => a - b)
  const { cwd } = timeline.conversation
  const run = new OpenRun(tacit, { type: 'analysis-batch', trigger: 'manual', sessionId, cwd })
  const bulk = new Bulk(tacit, run, 'analysis-batch', sessionId)
  const outcomes = await bulk.track(() =>
    bulk.analyseEach(turns, 1, async (turn) =>
      analyse(bulk.tacit, run, subjectOf(tacit, timeline, turn), 'manual', () => force),
    ),
  )
  const results = outcomes.map((outcome, index): TurnResult => {
    const turn = turns[index] ?? 0
    return outcome instanceof Failure
      ? { turn, ok: false, ...causeOf(outcome), report: null }
      : { turn, ok: true, code: '', detail: '', report: outcome }
  })
  const { analyzed, failed, done } = bulk.progress
  const skipped = done - analyzed - failed
  Object.assign(run.results, { requested: turns.length, analyzed, skipped })
  return { results, bulk: bulk.progress, run: await run.close(skipped === turns.length) }
}
