import { join } from 'node:path'
import { setImmediate as nextTick } from 'node:timers/promises'
import { listFolder, statOf } from '../../store/files.ts'
import type { ConversationsPort, LogFile } from '../../timeline/port.ts'
import type { OpenLogs } from './open-logs.ts'

const LOG_NAME = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/

function logIn(folder: string): LogFile | undefined {
  const generation = (name: string): number => Number(LOG_NAME.exec(name)?.[1] ?? 0)
  const [name] = listFolder(folder)
    .filter((entry) => LOG_NAME.test(entry))
    .toSorted((a, b) => generation(b) - generation(a) || b.length - a.length)
  const stat = name === undefined ? undefined : statOf(join(folder, name))
  return stat && { folder, path: join(folder, name ?? ''), size: stat.size, changedAt: stat.mtimeMs }
}

function projectFolders(home: string): string[] {
  const root = join(home, 'sessions')
  return listFolder(root).map((project) => join(root, project))
}

const FOLDERS_AT_A_TIME = 200

export const newestFirst = (a: LogFile, b: LogFile): number => b.changedAt - a.changedAt

async function listLogs(home: string): Promise<LogFile[]> {
  const logs: LogFile[] = []
  for (const project of projectFolders(home)) {
    for (const session of listFolder(project)) {
      const log = logIn(join(project, session))
      if (log && logs.push(log) % FOLDERS_AT_A_TIME === 0) await nextTick()
    }
  }
  return logs.sort(newestFirst)
}

function findLog(home: string, sessionId: string): LogFile | undefined {
  // The harness writes each unsafe character of an id as `~` and four hex digits.
  const unsafe = /^\.{1,2}$/.test(sessionId) ? /\./g : /[^A-Za-z0-9._-]/g
  const name = sessionId.replace(
    unsafe,
    (unit) => `~${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`,
  )
  if (name === '' || name.length > 255) return undefined
  const project = projectFolders(home).find((folder) => statOf(join(folder, name)))
  return project === undefined ? undefined : logIn(join(project, name))
}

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
    readActions: async ({ path }) => (await import('./read-log.ts')).readActions(path),
  }
}

/**
 * From 0.2.2 the harness can keep conversations in SQLite. The log files then stay, but stop growing. Its tables
 * are private and still changing, so Tacit never opens it and asks the harness instead.
 */
export function hasSessionDatabase(home: string): boolean {
  return statOf(join(home, 'sessions', '.segments', 'sessions.sqlite')) !== undefined
}
