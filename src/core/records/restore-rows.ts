import { DATABASE } from '../store/store.ts'
import type { Store, Transaction } from '../store/store.ts'
import { readFact, writeFact } from './facts.ts'

/** These are about this machine and its running processes, or about what was forgotten, so they are never rolled back. */
const KEPT = ['claims', 'sightings', 'marks', 'forgotten']
/** A conversation keeps the steering that it has, so the backup only adds the ones that are missing. */
const MERGED = ['steering', 'holdings', 'watches', 'hookSessions']
/** Rebuilt from the files when next needed. */
const INDEXES = ['usageDays', 'reportFolders', 'reports']

/** Replaces the rows of every other table with the backup's. Both databases have today's schema. */
export function restoreRows(store: Store, tx: Transaction, backup: Store): void {
  const tables = store.column(
    `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`,
  )
  tx.attach(backup.path(DATABASE))
  for (const table of tables.filter((name) => !KEPT.includes(name))) {
    if (!MERGED.includes(table)) tx.run(`DELETE FROM ${table}`)
    if (INDEXES.includes(table)) continue
    // Generated columns are not listed.
    const columns = store.column('SELECT name FROM pragma_table_info(?)', table)
    const list = columns.map((column) => `"${column}"`).join()
    tx.run(`INSERT OR IGNORE INTO main.${table} (${list}) SELECT ${list} FROM attached.${table}`)
  }
  writeFact(tx, 'reportsStamp', '')
  for (const fact of ['agentsFiles', 'movedFolders', 'providers'] as const) {
    const value = readFact(store, fact) ?? readFact(backup, fact)
    if (value !== undefined) writeFact(tx, fact, value)
  }
}
