import { causeOf } from '../base/failure.ts'
import type { Cause, Failure } from '../base/failure.ts'
import type { Store, Transaction } from '../store/store.ts'
import { readFact, writeFact } from './facts.ts'

/** The latest failed call, and how many have failed since the last one that the model answered. */
export interface FailingCalls extends Cause {
  /** The provider turned the call down or never got it. */
  refused: boolean
  inARow: number
}

export function failingCalls(store: Store): FailingCalls | undefined {
  const stored = readFact(store, 'failingCalls')
  return stored ? (JSON.parse(stored) as FailingCalls) : undefined
}

export function noteFailedCall(store: Store, tx: Transaction, failure: Failure, refused: boolean): void {
  // That is about one text, and says nothing of the next call.
  if (causeOf(failure).reason === 'content-refused') return
  const failing: FailingCalls = {
    ...causeOf(failure),
    refused,
    inARow: (failingCalls(store)?.inARow ?? 0) + 1,
  }
  writeFact(tx, 'failingCalls', JSON.stringify(failing))
}

export function noteAnsweredCall(tx: Transaction): void {
  writeFact(tx, 'failingCalls', '')
}
