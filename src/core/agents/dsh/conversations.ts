import type { ConversationsPort } from '../../timeline/port.ts'
import { findLog, listLogs } from './logs.ts'
import type { OpenLogs } from './open-logs.ts'

/** The conversations in a harness home. The fold and the detector load only once a log is read. */
export function conversationsOnDisk(home: string): ConversationsPort {
  let open: Promise<OpenLogs> | undefined
  return {
    async read(id, limits, enough) {
      open ??= import('./open-logs.ts').then(({ OpenLogs }) => new OpenLogs())
      const [logs, log] = [await open, findLog(home, id)]
      return log ? logs.read(log, limits, enough) : null
    },
    has: async (id) => findLog(home, id) !== undefined,
    list: () => listLogs(home),
    readListed: async ({ path }, limits) => (await import('./read-log.ts')).readLog(path, limits),
    readActions: async ({ path }) => (await import('./read-actions.ts')).readActions(path),
  }
}
