import type { Store, Transaction } from '../store/store.ts'

/** Single values that the database keeps. Their table is named `marks`, but has nothing to do with a mark on a turn. */
export type Fact =
  | 'reportsStamp'
  | 'tidiedOn'
  | 'agentsFiles'
  | 'agentsOptions'
  | 'cutShort'
  | 'listenedToPast'
  | 'purged'
  | 'backups'
  | 'providers'
  | 'movedFolders'
  | 'failingCalls'
  | 'lastRoute'
  | 'recentLogsRead'
  | 'bulkRuns'
  | 'restartedAt'

export function readFact(store: Store, key: Fact): string | undefined {
  return store.column('SELECT value FROM marks WHERE key = ?', key)[0]
}

/** A fact that was written as JSON. Undefined if there is none, or it was cleared. */
export function readJsonFact<T>(store: Store, key: Fact): T | undefined {
  return store.json<T>(`SELECT value FROM marks WHERE key = ? AND value != ''`, key)[0]
}

export function writeFact(tx: Pick<Transaction, 'run'>, key: Fact, value: string): void {
  tx.run('INSERT OR REPLACE INTO marks VALUES (?, ?)', key, value)
}
