import type { Store, Transaction } from './store.ts'

/** Single facts that the database remembers. */
export type Mark = 'reportsStamp' | 'tidiedOn' | 'agentsFiles' | 'cutShort'

export function readMark(store: Store, key: Mark): string | undefined {
  return store.get<{ value: string }>('SELECT value FROM marks WHERE key = ?', key)?.value
}

export function writeMark(tx: Pick<Transaction, 'run'>, key: Mark, value: string): void {
  tx.run('INSERT OR REPLACE INTO marks VALUES (?, ?)', key, value)
}
