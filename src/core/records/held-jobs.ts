import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'
import { readFact, writeFact } from './facts.ts'
import { queuedJobs } from './queue.ts'

/** The queued jobs whose last try a spending limit refused, each with the room in USD that it needed. */
export function heldJobs(tacit: Tacit): Map<number, number> {
  const held = JSON.parse(readFact(tacit.store, 'heldJobs') ?? '[]') as [number, number][]
  const queued = new Set(held.length > 0 ? queuedJobs(tacit).map(({ id }) => id) : [])
  return new Map(held.filter(([id]) => queued.has(id)))
}

/** Without `neededUsd`, the job is no longer held. */
export function holdJob(tacit: Tacit, tx: Transaction, id: number, neededUsd: number | undefined): void {
  const held = heldJobs(tacit)
  if (neededUsd === undefined) held.delete(id)
  else held.set(id, neededUsd)
  writeFact(tx, 'heldJobs', JSON.stringify([...held]))
}
