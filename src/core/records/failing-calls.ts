import { causeOf } from '../base/failure.ts'
import type { Cause, Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import type { Store, Transaction } from '../store/store.ts'
import { readJsonFact, writeFact } from './facts.ts'

/** The latest failed call, and how many have failed since the last usable answer. */
export interface FailingCalls extends Cause {
  /** The provider turned the call down or never got it. */
  refused: boolean
  inARow: number
  at?: number
}

/** One timeout or bad answer is bad luck. This many in a row mean that calls do not work. */
export const FAILING_AFTER = 3
const FIRST_WAIT_MS = 300_000
const LONGEST_WAIT_MS = 6 * 3_600_000

export const failingCalls = (store: Store): FailingCalls | undefined => readJsonFact(store, 'failingCalls')

export function noteFailedCall(
  { store, now }: Tacit,
  tx: Transaction,
  failure: Failure,
  refused: boolean,
): void {
  // That is about one text, and says nothing of the next call.
  if (causeOf(failure).reason === 'content-refused') return
  const failing: FailingCalls = {
    ...causeOf(failure),
    refused,
    at: now(),
    inARow: (failingCalls(store)?.inARow ?? 0) + 1,
  }
  writeFact(tx, 'failingCalls', JSON.stringify(failing))
}

export function clearFailingCalls(tx: Transaction): void {
  writeFact(tx, 'failingCalls', '')
}

/** Whether automatic calls wait, because the model keeps billing for answers that cannot be used. Each one doubles the wait. */
export function isBackingOff({ store, now }: Tacit): boolean {
  const { code, inARow = 0, at = 0 } = failingCalls(store) ?? {}
  if (code !== 'empty-response' || inARow < FAILING_AFTER) return false
  return Math.abs(now() - at) < Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (inARow - FAILING_AFTER))
}
