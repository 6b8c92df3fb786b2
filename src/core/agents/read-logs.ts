import { createReadStream, existsSync, readdirSync, realpathSync, statSync } from 'node:fs'
import type { Dirent } from 'node:fs'
import { basename, join } from 'node:path'
import { pipeline } from 'node:stream'
import { createZstdDecompress } from 'node:zlib'
import { Failure } from '../base/failure.ts'
import { isFolder, statOf } from '../store/files.ts'
import type { ConversationsPort } from '../timeline/port.ts'
import { PROMPTS_ONLY, pastLogOf } from './dsh/messages.ts'
import { parseRow, string } from './fields.ts'
import type { LogFormat, PastLog, RowReader, Unread, Work } from './messages.ts'
import { AGENT_NAMES, HARNESS, LIVE_AGENTS } from './names.ts'
import type { HookAgent } from './names.ts'
import { AGENTS } from './registry.ts'

const LOG_NAME = /\.(?:jsonl(?:\.zstd?)?|md)$/i
const NOT_LOG_FOLDERS = ['subagents', 'node_modules', '.git']
const NEWLINE = 10
const CHUNK_BYTES = 1024 * 1024
/** A longer row is an image or a tool's output. It is counted as skipped, so that memory stays bounded. */
const MAX_ROW_BYTES = 16 * 1024 * 1024
/** A file whose format has not shown in this many rows is not a log that Tacit knows. */
const ROWS_TO_DETECT = 50

function leadsToFolder(entry: Dirent): boolean {
  const path = join(entry.parentPath, entry.name)
  return entry.isSymbolicLink() ? existsSync(path) && isFolder(path) : entry.isDirectory()
}

/**
 * The log files at a path: the file itself, a project's `.specstory` folder, or all that a folder holds.
 * Links are followed. A folder that cannot be listed is returned itself, so that it is named as unreadable.
 */
function filesAt(path: string, visited = new Set<string>()): string[] {
  try {
    if (!isFolder(path)) return [path]
    const history = join(path, '.specstory', 'history')
    if (isFolder(history)) return filesAt(history, visited)
    const real = realpathSync(path)
    if (visited.has(real)) return []
    visited.add(real)
    return readdirSync(path, { withFileTypes: true })
      .filter((entry) => !NOT_LOG_FOLDERS.includes(entry.name))
      .filter((entry) => LOG_NAME.test(entry.name) || leadsToFolder(entry))
      .flatMap(({ name }) => filesAt(join(path, name), visited))
      .toSorted()
  } catch {
    return [path]
  }
}

/** A file's lines, a batch at a time. One that is too long is undefined. */
async function* linesOf(path: string): AsyncGenerator<(string | undefined)[]> {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES })
  const chunks: AsyncIterable<Buffer> = path.endsWith('.zst')
    ? pipeline(file, createZstdDecompress(), () => {})
    : file
  let [parts, size]: [Buffer[], number] = [[], 0]
  const end = (last: Buffer): string | undefined => {
    const line = size > MAX_ROW_BYTES ? undefined : parts.length > 0 ? Buffer.concat([...parts, last]) : last
    ;[parts, size] = [[], 0]
    return line?.toString()
  }
  for await (const chunk of chunks) {
    const lines = []
    let start = 0
    for (let at; (at = chunk.indexOf(NEWLINE, start)) >= 0; start = at + 1)
      lines.push(end(chunk.subarray(start, at)))
    size += chunk.length - start
    if (size <= MAX_ROW_BYTES) parts.push(chunk.subarray(start))
    yield lines
  }
  yield [end(Buffer.alloc(0))]
}

async function readRows(path: string, formats: LogFormat[]): Promise<PastLog | Unread> {
  const name = basename(path).replace(LOG_NAME, '')
  let reader: RowReader | undefined
  let unread: Unread = 'unknown-format'
  let [rows, skippedRows] = [0, 0]
  try {
    for await (const lines of linesOf(path))
      for (const line of lines.filter((each) => each?.trim() !== '')) {
        const row = parseRow(line ?? '')
        if (!reader && line?.includes('{\0"\0')) unread = 'not-utf8'
        if (!reader && row) {
          const whole = formats.find((format) => format.whole?.firstRow?.(row))?.whole
          if (whole) return await whole.read(path)
          reader = formats.map((format) => format.rowReader?.(row, name)).find(Boolean)
        }
        if (!row || reader?.add(row) === false) skippedRows++
        if (++rows >= ROWS_TO_DETECT && !reader) return unread
      }
  } catch (error) {
    // A compressed file that is cut short keeps the rows before the cut.
    if (!reader) throw error
    skippedRows++
  }
  return reader || rows === 0 ? { messages: reader?.messages ?? [], skippedRows } : unread
}

/** Reads a log of any agent. Its name or its content decides which agent's it is. */
async function readFile(path: string, formats: LogFormat[]): Promise<PastLog | Unread> {
  try {
    if (!statSync(path).isFile()) return 'unreadable'
    const whole = formats.find((format) => format.whole?.name.test(path))?.whole
    return await (whole ? whole.read(path) : readRows(path, formats))
  } catch {
    return 'unreadable'
  }
}

/** Each log of an agent, or each log at an absolute path, with the messages that a person typed in it. */
export async function* readLogs(
  from: string,
  home: string,
  conversations: ConversationsPort,
): AsyncGenerator<[path: string, log: PastLog | Unread]> {
  if (from === HARNESS) {
    // Through the port, because a running harness has conversations that are in no file.
    for (const log of await conversations.list())
      yield [log.path, pastLogOf(await conversations.readListed(log, PROMPTS_ONLY))]
    return
  }
  const agent = LIVE_AGENTS.find((name) => name === from)
  const roots = agent ? AGENTS[agent].logPaths(home) : [from]
  if (!roots.some(statOf)) throw new Failure('bad-file', roots[0], { reason: 'no-history' })
  const formats = await Promise.all(AGENT_NAMES.map((name) => AGENTS[name].logFormat()))
  // An agent's folder also holds its notes, which are no logs.
  for (const path of roots.filter(statOf).flatMap((root) => filesAt(root)))
    if (!(agent && path.endsWith('.md'))) yield [path, await readFile(path, formats)]
}

/** What an agent did from the turn that its log calls `turnId` until a time. `at` is 0 if the log has no such turn. */
export async function workSince(
  agent: HookAgent,
  { path, turnId, until }: { path: string; turnId: string; until: number },
): Promise<{ at: number; work: Work[]; alsoIn: string[] }> {
  const [format, folders] = [await AGENTS[agent].logFormat(), new Set<string>()]
  let at = 0
  const work: Work[] = []
  for await (const lines of linesOf(path))
    for (const line of lines) {
      const row = line && (at || line.includes(turnId)) ? parseRow(line) : undefined
      const time = Date.parse(string(row?.['timestamp']))
      if (!row || !(time <= until)) continue
      at ||= time
      folders.add(string(row['cwd']))
      work.push(...(format.workIn?.(row) ?? []))
    }
  return { at, work, alsoIn: [...folders].filter(Boolean) }
}
