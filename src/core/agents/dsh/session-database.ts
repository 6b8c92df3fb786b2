import { join } from 'node:path'
import { statOf } from '../../store/files.ts'

/**
 * From 0.2.2 the harness can keep conversations in SQLite. The log files then stay, but stop growing. Its tables
 * are private and still changing, so Tacit never opens it and asks the harness instead.
 */
export function hasSessionDatabase(home: string): boolean {
  return statOf(join(home, 'sessions', '.segments', 'sessions.sqlite')) !== undefined
}
