import { Failure, asFailure } from '../src/core/base/failure.ts'
import type { Settings } from '../src/core/base/settings.ts'
import { sumTotals } from '../src/core/base/totals.ts'
import type { Totals } from '../src/core/base/totals.ts'
import type { ModelPort } from '../src/core/context/model-port.ts'
import { createTacit } from '../src/core/operations/create.ts'
import { usageReport } from '../src/core/usage/report.ts'
import type { Case } from './case.ts'
import type { Finding } from './grade.ts'
import { Stage } from './stage.ts'

export interface Conditions {
  port: ModelPort
  model: Settings['model']
  /** A folder that does not exist yet. */
  home: string
  /** The most that the case may cost. Tacit's own spending limit holds it to that. */
  limitUsd: number
  signal: AbortSignal
}

export interface Asked {
  outcome: Finding[] | Failure
  /** From the ledger of the case's store. */
  totals: Totals
}

/** Runs one case on a store of its own, so that no case sees what another one taught. */
export async function runCase(
  each: Case,
  { port, model, home, limitUsd, signal }: Conditions,
): Promise<Asked> {
  // To Tacit, a limit of 0 is no limit.
  const limit = Math.max(limitUsd, Number.MIN_VALUE)
  // The monthly limit still holds if the case runs past midnight.
  const row = { model, costLimitDailyUsd: limit, costLimitMonthlyUsd: limit }
  // A failed call is reported as the case's outcome.
  const tacit = createTacit({ home, row, model: port, signal, onProblem: () => {} })
  try {
    const outcome = await Promise.resolve(port.defaultRoute())
      .then((route) => each.ask(new Stage(tacit, home, route)))
      .catch(asFailure)
    const totals = sumTotals([usageReport(tacit, { range: 'all', page: 1, pageSize: 1 }).lifetime])
    // An empty outcome would pass a case that wants nothing.
    if (totals.attempts === 0 && !(outcome instanceof Failure))
      return { outcome: new Failure('internal', 'The case made no call.'), totals }
    return { outcome, totals }
  } finally {
    await tacit.store.close()
  }
}
