import { setImmediate as nextTick } from 'node:timers/promises'
import type { Store, Transaction } from '../../store/store.ts'
import type { TurnRef } from '../checks.ts'
import { readFact, writeFact } from '../facts.ts'
import { folderOf, folderPath, reportOnDisk, reportedTurns } from './file.ts'

// The files are the record. This index only spares a reader from opening a year of them to find the latest.

export interface ReportKey extends TurnRef {
  time: number
}

const NEWEST_FIRST = 'ORDER BY time DESC, turn DESC LIMIT ?'
const FOLDERS_AT_A_TIME = 10

function stampOfFolder(store: Store, session: string): string {
  const sql = 'SELECT stamp FROM reportFolders WHERE session = ?'
  return store.cached<{ stamp: string }>(sql, session)[0]?.stamp ?? ''
}

/** Rereads those of `folders` that have changed. It also returns their keys, because the index may not be writable. */
function refresh(
  store: Store,
  folders: Iterable<string>,
): { stale: string[]; keys: ReportKey[]; saved: boolean } {
  const stale = [...new Set(folders)]
    .map((session) => ({ session, stamp: store.stamp(folderPath(session)) }))
    .filter(({ session, stamp }) => stamp !== stampOfFolder(store, session))
  const keys = stale.flatMap(({ session }) =>
    reportedTurns(store, session).flatMap((turn) => {
      const report = reportOnDisk(store, session, turn)
      return report ? [{ session, turn, time: report.time }] : []
    }),
  )
  let saved = stale.length === 0
  if (!saved) {
    store.cache((tx) => {
      for (const { session, stamp } of stale) {
        dropFromIndex(tx, session)
        if (stamp) tx.run('INSERT INTO reportFolders VALUES (?, ?)', session, stamp)
      }
      for (const { session, turn, time } of keys)
        tx.run('INSERT OR REPLACE INTO reports VALUES (?, ?, ?)', session, turn, time)
      saved = true
    })
  }
  return { stale: stale.map(({ session }) => session), keys, saved }
}

function everyFolder(store: Store): string[] {
  const indexed = store
    .cached<{ session: string }>('SELECT session FROM reportFolders')
    .map(({ session }) => session)
  return [...new Set([...store.list('reports').filter((name) => name === folderOf(name)), ...indexed])]
}

/** Newest first. If a folder was added or removed, all are checked for changes; otherwise only those of the latest reports. */
export function latestKeys(store: Store, limit: number): ReportKey[] {
  const stamp = store.stamp('reports')
  if (!stamp) return []
  const newest = store.cached<ReportKey>(`SELECT * FROM reports ${NEWEST_FIRST}`, limit)
  const known = store.attempt(() => readFact(store, 'reportsStamp')) === stamp
  const { stale, keys, saved } = refresh(
    store,
    known ? newest.map(({ session }) => session) : everyFolder(store),
  )
  if (!known && saved) store.cache((tx) => writeFact(tx, 'reportsStamp', stamp))
  if (stale.length === 0) return newest
  const others = `SELECT * FROM reports WHERE session NOT IN (SELECT value FROM json_each(?)) ${NEWEST_FIRST}`
  return [...keys, ...store.cached<ReportKey>(others, JSON.stringify(stale), limit)]
    .toSorted((a, b) => b.time - a.time || b.turn - a.turn)
    .slice(0, limit)
}

/** Checks every folder, a few at a time, so that a harness never stalls on it. */
export async function refreshIndex(store: Store, signal: AbortSignal): Promise<void> {
  const stamp = store.stamp('reports')
  const folders = everyFolder(store)
  let saved = folders.length > 0
  while (folders.length > 0 && !signal.aborted) {
    await nextTick()
    saved = refresh(store, folders.splice(0, FOLDERS_AT_A_TIME)).saved && saved
  }
  if (saved && folders.length === 0) store.cache((tx) => writeFact(tx, 'reportsStamp', stamp))
}

/** Keeps the index current through a write of our own, unless it was behind already. */
export function addToIndex(store: Store, tx: Transaction, key: ReportKey): void {
  const { session } = key
  const folderKnown = stampOfFolder(store, session) === store.stamp(folderPath(session))
  const allKnown = (readFact(store, 'reportsStamp') ?? '') === store.stamp('reports')
  tx.save('reports', key)
  tx.afterFiles(() => {
    if (folderKnown)
      tx.run('INSERT OR REPLACE INTO reportFolders VALUES (?, ?)', session, store.stamp(folderPath(session)))
    if (allKnown) writeFact(tx, 'reportsStamp', store.stamp('reports'))
  })
}

export function dropFromIndex(tx: Pick<Transaction, 'run'>, session: string): void {
  tx.run('DELETE FROM reports WHERE session = ?', session)
  tx.run('DELETE FROM reportFolders WHERE session = ?', session)
}
