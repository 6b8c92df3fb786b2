import type { ModelCode } from '../base/failure.ts'
import type { Store, Transaction } from '../store/store.ts'
import { readFact, writeFact } from './facts.ts'

export interface CallFailure {
  code: ModelCode
  /** Masked and clipped. */
  detail: string
  /** The provider turned the call down or never got it, so it was not billed. */
  refused: boolean
}

/** The latest failed call, and how many have failed since the last one that the model answered. */
export interface FailingCalls extends CallFailure {
  inARow: number
}

export function failingCalls(store: Store): FailingCalls | undefined {
  const stored = readFact(store, 'failingCalls')
  return stored ? (JSON.parse(stored) as FailingCalls) : undefined
}

/** Pass no failure for a call that the model answered. */
export function noteCallEnd(store: Store, tx: Transaction, failure: CallFailure | undefined): void {
  const inARow = (failingCalls(store)?.inARow ?? 0) + 1
  writeFact(tx, 'failingCalls', failure ? JSON.stringify({ ...failure, inARow }) : '')
}
