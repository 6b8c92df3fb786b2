import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { StringDecoder } from 'node:string_decoder'
import { setImmediate as nextTick } from 'node:timers/promises'
import { zstdDecompressSync } from 'node:zlib'
import { listFolder, statOf } from '../../store/files.ts'
import type { LogFile } from '../../timeline/port.ts'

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

export async function listLogs(home: string): Promise<LogFile[]> {
  const logs: LogFile[] = []
  for (const project of projectFolders(home)) {
    for (const session of listFolder(project)) {
      const log = logIn(join(project, session))
      if (log && logs.push(log) % FOLDERS_AT_A_TIME === 0) await nextTick()
    }
  }
  return logs
}

export function findLog(home: string, sessionId: string): LogFile | undefined {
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

const PLAIN_PIECE = 256 * 1024

function* pieces(path: string): Generator<Buffer> {
  let rest = readFileSync(path)
  while (rest.length > 0) {
    let piece: Buffer = rest.subarray(0, PLAIN_PIECE)
    let used = piece.length
    if (path.endsWith('.zstd')) {
      try {
        // Node's decoders stop after one frame, and the harness appends a frame for each write.
        const frame = zstdDecompressSync(rest, { info: true }) as unknown as {
          buffer: Buffer
          engine: { bytesWritten: number }
        }
        piece = frame.buffer
        used = frame.engine.bytesWritten || rest.length
      } catch {
        return
      }
    }
    yield piece
    rest = rest.subarray(used)
  }
}

/** A log's lines, a batch at a time. A torn log ends early, and its last line may be incomplete. */
export function* readLines(path: string): Generator<string[]> {
  const decoder = new StringDecoder()
  let unfinished = ''
  for (const piece of pieces(path)) {
    const lines = decoder.write(piece).split('\n')
    lines[0] = unfinished + lines[0]
    unfinished = lines.pop() ?? ''
    yield lines
  }
  if (unfinished) yield [unfinished]
}
