import { createReadStream, existsSync, readFileSync, readdirSync, realpathSync, statSync } from 'node:fs'
import type { Dirent } from 'node:fs'
import { basename, join } from 'node:path'
import { pipeline } from 'node:stream'
import { createZstdDecompress } from 'node:zlib'
import { decode } from '../base/text/decode.ts'
import { isFolder } from '../store/files.ts'
import { historyReader, isHistoryRow, isTranscriptRow, transcriptReader } from './claude-code/transcript.ts'
import { isRolloutRow, rolloutReader } from './codex/rollout.ts'
import { PROMPTS_ONLY, pastMessages } from './dsh/past.ts'
import { readLog } from './dsh/read-log.ts'
import { fields } from './fields.ts'
import type { Fields } from './fields.ts'
import type { PastLog, RowReader } from './past.ts'
import { isSpecStory, messagesIn } from './specstory/history.ts'

export type Unread = 'unknown-format' | 'unreadable' | 'too-large' | 'not-utf8'

const LOG_NAME = /\.(?:jsonl(?:\.zstd?)?|md)$/i
const NOT_LOG_FOLDERS = ['subagents', 'node_modules', '.git']
const NEWLINE = 10
const CHUNK_BYTES = 1024 * 1024
/** A longer row is an image or a tool's output. It is counted as skipped, so that memory stays bounded. */
const MAX_ROW_BYTES = 16 * 1024 * 1024
const MAX_MARKDOWN_BYTES = 32 * 1024 * 1024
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
export function filesAt(path: string, visited = new Set<string>()): string[] {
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

/** Calls `take` with each line, or with undefined for one that is too long, until it returns false. */
async function eachLine(path: string, take: (line: string | undefined) => boolean): Promise<void> {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES })
  const chunks: AsyncIterable<Buffer> = path.endsWith('.zst')
    ? pipeline(file, createZstdDecompress(), () => {})
    : file
  let [parts, size]: [Buffer[], number] = [[], 0]
  const end = (last: Buffer): boolean => {
    const line =
      size > MAX_ROW_BYTES
        ? undefined
        : (parts.length > 0 ? Buffer.concat([...parts, last]) : last).toString()
    ;[parts, size] = [[], 0]
    return take(line)
  }
  for await (const chunk of chunks) {
    let start = 0
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, start)) {
      if (!end(chunk.subarray(start, at))) return
      start = at + 1
    }
    size += chunk.length - start
    if (size <= MAX_ROW_BYTES) parts.push(chunk.subarray(start))
  }
  end(Buffer.alloc(0))
}

function parseRow(line: string | undefined): Fields | undefined {
  try {
    return line === undefined ? undefined : fields(JSON.parse(line.trim()))
  } catch {
    return undefined
  }
}

function readerFor(row: Fields, name: string): RowReader | undefined {
  if (isRolloutRow(row)) return rolloutReader(name)
  if (isHistoryRow(row)) return historyReader()
  return isTranscriptRow(row) ? transcriptReader(name) : undefined
}

async function readHarnessLog(path: string): Promise<PastLog | Unread> {
  const log = await readLog(path, PROMPTS_ONLY)
  return log.outcome === 'read' ? { messages: pastMessages(log.timeline), skippedRows: 0 } : log.outcome
}

async function readRows(path: string): Promise<PastLog | Unread> {
  const name = basename(path).replace(LOG_NAME, '')
  const state: {
    reader?: RowReader | undefined
    isHarness?: boolean
    isUtf16?: boolean
    skippedRows: number
  } = {
    skippedRows: 0,
  }
  try {
    await eachLine(path, (line) => {
      if (line?.trim() === '') return true
      const row = parseRow(line)
      if (!state.reader && line?.includes('{\0"\0')) state.isUtf16 = true
      if (!state.reader && row?.['type'] === 'session') return !(state.isHarness = true)
      state.reader ??= row && readerFor(row, name)
      if (!(row && state.reader?.add(row))) state.skippedRows++
      return state.reader !== undefined || state.skippedRows < ROWS_TO_DETECT
    })
  } catch (error) {
    // A compressed file that is cut short keeps the rows before the cut.
    if (!state.reader) throw error
    state.skippedRows++
  }
  const { reader, isHarness, isUtf16, skippedRows } = state
  if (isHarness) return readHarnessLog(path)
  if (!reader && isUtf16) return 'not-utf8'
  return reader || skippedRows === 0 ? { messages: reader?.messages ?? [], skippedRows } : 'unknown-format'
}

/** Reads a log of any agent. The content decides which agent's it is. */
export async function readPastFile(path: string): Promise<PastLog | Unread> {
  try {
    const stat = statSync(path)
    if (!stat.isFile()) return 'unreadable'
    if (path.endsWith('.zstd')) return await readHarnessLog(path)
    if (!/\.(?:md|markdown)$/i.test(path)) return await readRows(path)
    if (stat.size > MAX_MARKDOWN_BYTES) return 'too-large'
    const text = decode(readFileSync(path))
    return isSpecStory(text)
      ? { messages: messagesIn(path, text, Math.floor(stat.mtimeMs)), skippedRows: 0 }
      : 'unknown-format'
  } catch {
    return 'unreadable'
  }
}
