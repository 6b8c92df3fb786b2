import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'

export interface ScannedLog {
  folder: string
  /** The log's size and time when it was read. */
  stamp: string
  outcome: string
}

/** By folder. */
export function scannedLogs({ store }: Tacit): Map<string, ScannedLog> {
  return new Map(store.all<ScannedLog>('SELECT * FROM scannedLogs').map((row) => [row.folder, row]))
}

export const recordScanned = (tx: Transaction, log: ScannedLog): void => tx.save('scannedLogs', log)
