import type { ConversationsPort } from '../../timeline/port.ts'
import { findLog, listLogs } from './logs.ts'

/** The conversations in a harness home. The fold and the detector load only once a log is read. */
export function conversationsOnDisk(home: string): ConversationsPort {
  return {
    read: async (id, limits) => (await import('./read-log.ts')).readFromDisk(home, id, limits),
    has: async (id) => findLog(home, id) !== undefined,
    list: () => listLogs(home),
    readListed: async ({ path }, limits) => (await import('./read-log.ts')).readLog(path, limits),
    readActions: async ({ path }) => (await import('./read-actions.ts')).readActions(path),
  }
}
