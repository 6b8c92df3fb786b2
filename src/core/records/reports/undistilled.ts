import type { Tacit } from '../../context/tacit.ts'
import type { Transaction } from '../../store/store.ts'
import { folderOf } from './file.ts'

// The reports that no distillation has seen yet.

export interface Undistilled {
  id: number
  sessionId: string
  turn: number
}

/** A report that is written again gets a new row, so that a distillation in progress cannot tick it off. */
export function addUndistilled(tx: Transaction, sessionId: string, turn: number): void {
  tx.run('INSERT OR REPLACE INTO undistilled VALUES (NULL, ?, ?)', folderOf(sessionId), turn)
}

/** Oldest first. */
export function undistilled({ store }: Tacit): Undistilled[] {
  return store.all('SELECT * FROM undistilled ORDER BY id')
}

export function markDistilled(tx: Transaction, reports: readonly Undistilled[]): void {
  for (const { id } of reports) tx.run('DELETE FROM undistilled WHERE id = ?', id)
}
