import { hostname } from 'node:os'
import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import { errorCode } from '../store/files.ts'
import type { Transaction } from '../store/store.ts'

/** Marks work that one process is doing. A claim stops being live when its process ends, so a kill blocks nothing. */
export interface Claim<Data> {
  key: string
  data: Data
  live: boolean
}

interface Row {
  key: string
  pid: number
  host: string
  expiresAt: number
  data: string
}

/** Longer than a call with its retries. It matters only when the process id says nothing: it was reused, or is on another host. */
const LEASE_MS = 20 * 60_000

/** The claims that this process has. Any other row with its process id is stale. */
const ownClaims = new Set<string>()

function isLive({ store, now }: Tacit, row: Row): boolean {
  if (row.host === hostname() && row.pid === process.pid) return ownClaims.has(store.path(row.key))
  if (row.expiresAt <= now()) return false
  return row.host !== hostname() || isRunning(row.pid)
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return errorCode(error) === 'EPERM'
  }
}

export function claimsUnder<Data>(tacit: Tacit, prefix: string): Claim<Data>[] {
  return tacit.store
    .all<Row>('SELECT * FROM claims WHERE substr(key, 1, ?) = ?', prefix.length, prefix)
    .map((row) => ({ key: row.key, data: JSON.parse(row.data) as Data, live: isLive(tacit, row) }))
}

export function isClaimed(tacit: Tacit, key: string): boolean {
  const row = tacit.store.get<Row>('SELECT * FROM claims WHERE key = ?', key)
  return row !== undefined && isLive(tacit, row)
}

/** Takes or updates a claim, and renews the others of this process. */
export function takeClaim(tacit: Tacit, tx: Transaction, key: string, data: unknown = null): void {
  const expiresAt = tacit.now() + LEASE_MS
  tx.save('claims', { key, pid: process.pid, host: hostname(), expiresAt, data: JSON.stringify(data) })
  tx.run('UPDATE claims SET expiresAt = ? WHERE pid = ? AND host = ?', expiresAt, process.pid, hostname())
  ownClaims.add(tacit.store.path(key))
}

export function deleteClaim(tx: Transaction, key: string): void {
  tx.run('DELETE FROM claims WHERE key = ?', key)
}

/** Releases the claim in this process, even if its row could not be deleted. */
export function releaseClaim({ store }: Tacit, key: string): void {
  ownClaims.delete(store.path(key))
}

/** Runs `work` unless another process, or this one, has the claim; in that case it returns `whenTaken()`, or throws `busy`. */
export async function withClaim<T>(
  tacit: Tacit,
  key: string,
  work: () => Promise<T>,
  whenTaken = (): T => {
    throw new Failure('busy')
  },
): Promise<T> {
  let taken = false
  try {
    await tacit.store.write((tx) => {
      taken = !isClaimed(tacit, key)
      if (taken) takeClaim(tacit, tx, key)
    })
    return taken ? await work() : whenTaken()
  } finally {
    if (taken) {
      await tacit.store.write((tx) => deleteClaim(tx, key)).catch((error) => tacit.store.report(error))
      releaseClaim(tacit, key)
    }
  }
}
