import { join } from 'node:path'
import { Failure } from '../src/core/base/failure.ts'
import type { Code } from '../src/core/base/failure.ts'
import { sumTotals } from '../src/core/base/totals.ts'
import type { Totals } from '../src/core/base/totals.ts'
import type { Case } from './case.ts'
import { runCase } from './run-case.ts'
import type { Asked, Conditions } from './run-case.ts'

export interface Plan extends Omit<Conditions, 'home'> {
  /** An empty folder for the cases' stores. */
  folder: string
  concurrency: number
  onProgress(done: number): void
}

export interface Stop {
  reason: 'limit' | 'interrupted' | 'refused' | 'harness-failed'
  detail: string
}

export interface Ran {
  /** A case that is not here was not run to its end. */
  outcomes: Map<Case, Asked['outcome']>
  /** The ledger's totals for each case, those that were cut short included. */
  spent: Map<Case, Totals>
  stopped: Stop | null
}

/** Every later call would fail in the same way. */
const FATAL: Partial<Record<Code, Stop['reason']>> = {
  'no-api-key': 'refused',
  'no-credit': 'refused',
  'no-llm': 'harness-failed',
}

/** What counts against a limit: the known cost, and the worst case of each call that reported no tokens. */
const countedUsd = ({ usdKnown, assumedUsd }: Totals): number => usdKnown + assumedUsd

/**
 * Each lane runs one case at a time out of its own share of the limit, so that lanes cannot overspend together.
 * When the shares are too small for another call, one last lane goes on with all that is left.
 */
export async function runSuite(cases: readonly Case[], plan: Plan): Promise<Ran> {
  const ran: Ran = { outcomes: new Map(), spent: new Map(), stopped: null }
  const waiting = [...cases]
  const stopping = new AbortController()
  const signal = AbortSignal.any([plan.signal, stopping.signal])
  let stores = 0

  async function lane(shareUsd: number): Promise<void> {
    let limitUsd = shareUsd
    for (let each = waiting.shift(); each && !signal.aborted; each = waiting.shift()) {
      const home = join(plan.folder, String(++stores))
      const { outcome, totals } = await runCase(each, { ...plan, home, limitUsd, signal })
      limitUsd -= countedUsd(totals)
      ran.spent.set(each, sumTotals([totals, ran.spent.get(each) ?? []].flat()))
      if (outcome instanceof Failure) {
        if (signal.aborted) return
        if (outcome.code === 'budget-exceeded') return void waiting.unshift(each)
        const reason = FATAL[outcome.code]
        if (reason) {
          ran.stopped = { reason, detail: outcome.message }
          stopping.abort()
        }
      }
      ran.outcomes.set(each, outcome)
      plan.onProgress(ran.outcomes.size)
    }
  }

  const lanes = Math.min(plan.concurrency, cases.length)
  await Promise.all(Array.from({ length: lanes }, () => lane(plan.limitUsd / lanes)))
  if (lanes > 1) await lane(plan.limitUsd - countedUsd(sumTotals([...ran.spent.values()])))
  if (ran.outcomes.size < cases.length)
    ran.stopped ??= { reason: plan.signal.aborted ? 'interrupted' : 'limit', detail: '' }
  return ran
}
