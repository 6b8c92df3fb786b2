import { asFailure } from '../../base/failure.ts'
import type { Code, Failure } from '../../base/failure.ts'
import type { Tacit } from '../../context/tacit.ts'
import type { Report } from '../../records/reports/file.ts'
import { OpenRun, withRun } from '../../usage/open-run.ts'
import type { RunSummary } from '../../usage/open-run.ts'
import { analyse } from './analyse.ts'
import { requireTimeline, subjectOf } from './subject.ts'

/** The turn cost nothing, and nothing went wrong. */
export const isSkip = (code: Code | ''): boolean =>
  ['busy', 'already-analyzed', 'continuation', 'not-retained', 'forgotten', 'excluded-workspace'].includes(
    code,
  )

/** The next call would meet the same, so work on many turns stops at it. */
export const stopsWork = (code: Code): boolean =>
  [
    'no-llm',
    'no-api-key',
    'no-credit',
    'budget-exceeded',
    'damaged-settings',
    'disk-full',
    'store-read-only',
    'damaged-database',
  ].includes(code)

export async function analyseTurn(
  tacit: Tacit,
  sessionId: string,
  turn: number,
  force: boolean,
): Promise<{ report: Report; run: RunSummary | null }> {
  const subject = subjectOf(tacit, await requireTimeline(tacit, sessionId), turn)
  return withRun(
    tacit,
    { type: 'analysis', trigger: 'manual', sessionId, turn, cwd: subject.conversation.cwd },
    async (run) => {
      run.results['ok'] = 0
      const report = await analyse(tacit, run, subject, 'manual', () => force)
      run.results['ok'] = 1
      return { report }
    },
  )
}

export interface TurnResult {
  turn: number
  ok: boolean
  code: Code | ''
  detail: string
  report: Report | null
}

/** One run over many turns, each of which succeeds or fails by itself. */
export async function analyseBatch(
  tacit: Tacit,
  sessionId: string,
  picked: number[],
  force: boolean,
): Promise<{ results: TurnResult[]; run: RunSummary | null }> {
  const timeline = await requireTimeline(tacit, sessionId)
  const turns = [...new Set(picked)].toSorted((a, b) => a - b)
  const run = new OpenRun(tacit, {
    type: 'analysis-batch',
    trigger: 'manual',
    sessionId,
    cwd: timeline.conversation.cwd,
  })
  const results: TurnResult[] = []
  let stop: Failure | undefined
  for (const turn of turns) {
    tacit.onProgress({ done: results.length, total: turns.length })
    try {
      if (stop) throw stop
      const report = await analyse(tacit, run, subjectOf(tacit, timeline, turn), 'manual', () => force)
      results.push({ turn, ok: true, code: '', detail: '', report })
    } catch (error) {
      const failure = asFailure(error)
      if (stopsWork(failure.code)) stop = failure
      results.push({ turn, ok: false, code: failure.code, detail: failure.message, report: null })
    }
  }
  const [analyzed, skipped] = [
    results.filter(({ ok }) => ok).length,
    results.filter(({ code }) => isSkip(code)).length,
  ]
  Object.assign(run.results, { requested: turns.length, analyzed, skipped })
  tacit.onProgress({ done: turns.length, total: turns.length })
  return { results, run: await run.close(skipped === turns.length) }
}
