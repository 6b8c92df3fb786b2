import * as z from 'zod'
import { Failure } from '../base/failure.ts'
import { baseName } from '../base/paths.ts'
import { clearReports, latestReports, readReport, reportsOf } from '../records/reports/reports.ts'
import { operation, sessionId, turn } from './operation.ts'

export const reports = operation({
  input: z.object({ sessionId }),
  empty: () => ({ reports: {} }),
  run: (tacit, input) => ({ message: '', reports: reportsOf(tacit, input.sessionId) }),
})

export const report = operation({
  input: z.object({ sessionId, turn }),
  run(tacit, input) {
    const found = readReport(tacit, input.sessionId, input.turn)
    if (!found) throw new Failure('unknown-report', `${input.sessionId}, turn ${input.turn}`)
    return { sessionId: input.sessionId, report: found }
  },
})

export const history = operation({
  input: z.object({
    limit: z
      .number()
      .min(1)
      .transform((limit) => Math.min(500, Math.floor(limit)))
      .default(50)
      .catch(50),
  }),
  empty: () => ({ entries: [] }),
  run: (tacit, { limit }) => ({
    entries: latestReports(tacit, limit).map(({ sessionId, report }) => {
      const { turn, time, model, promptExcerpt = '', improvedPrompt, trigger, cwd = '' } = report
      const sessionLabel = baseName(cwd)
      return { sessionId, turn, time, model, promptExcerpt, improvedPrompt, trigger, cwd, sessionLabel }
    }),
  }),
})

export const clear = operation({
  empty: () => ({ removed: 0 }),
  run: async (tacit) => ({ removed: await clearReports(tacit) }),
})
