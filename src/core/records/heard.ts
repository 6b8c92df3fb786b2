import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'

// The hashes of the messages that have been listened to, so that none is sent or paid for twice.

export function heardKeys({ store }: Tacit): Set<string> {
  return new Set(store.all<{ key: string }>('SELECT key FROM heard').map(({ key }) => key))
}

export function recordHeard(tx: Transaction, keys: readonly string[]): void {
  tx.run('INSERT OR IGNORE INTO heard SELECT value FROM json_each(?)', JSON.stringify(keys))
}
