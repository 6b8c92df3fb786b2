import { chmodSync, closeSync, mkdirSync, openSync, readFileSync, readSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { Failure, orUndefined } from '../base/failure.ts'
import { decode } from '../base/text/decode.ts'
import { errorCode, replaceFiles, statOf } from './files.ts'
import { normalisePath } from './workspaces.ts'

// Reads and writes the user's own files, outside the store.

export const MAX_FILE_BYTES = 1024 * 1024

type Unusable =
  | 'is-folder'
  | 'not-plain-file'
  | 'not-accessible'
  | 'not-utf8'
  | 'broken-json'
  | 'no-export'
  | 'broken-markers'
  | 'open-fence'
  | 'merge-conflict'
  | 'bad-checks'

export const badFile = (reason: Unusable, detail: string): Failure =>
  new Failure('bad-file', detail, { reason })

const asBadFile = (path: string, error: unknown): Failure =>
  badFile(errorCode(error) === 'EISDIR' ? 'is-folder' : 'not-accessible', path)

/** Undefined if there is no such file. It stops reading at the limit, so a pipe is safe too. */
export function readUserFile(path: string): Buffer | undefined {
  const bytes = Buffer.allocUnsafe(MAX_FILE_BYTES + 1)
  let length = 0
  try {
    if (!statOf(path)) return undefined
    const file = openSync(path, 'r')
    try {
      for (let read = 1; read > 0 && length < bytes.length; length += read)
        read = readSync(file, bytes, length, bytes.length - length, null)
    } finally {
      closeSync(file)
    }
  } catch (error) {
    throw asBadFile(path, error)
  }
  if (length > MAX_FILE_BYTES) throw new Failure('too-large', path, { reason: 'over-1mb' })
  return bytes.subarray(0, length)
}

/** Throws unless the bytes are UTF-8 text, or text with a byte-order mark. */
export function textOfFile(name: string, bytes: Uint8Array): string {
  const text = decode(bytes)
  if (text.includes('\ufffd') || text.includes('\0')) throw badFile('not-utf8', name)
  return text
}

/** Follows a symbolic link, and keeps the file's mode. */
export function writeUserFile(path: string, bytes: Uint8Array, { makeFolder = false } = {}): void {
  // The write is a rename, which would put a file in the place of a device or a pipe.
  if (orUndefined(() => statSync(path).isFile()) === false) throw badFile('not-plain-file', path)
  try {
    if (makeFolder) mkdirSync(dirname(path), { recursive: true })
    const mode = statOf(path)?.mode
    replaceFiles([[normalisePath(path), bytes]], mode ?? 0o666)
    // The umask may have removed bits from the mode.
    if (mode !== undefined) chmodSync(path, mode)
  } catch (error) {
    throw asBadFile(path, error)
  }
}

/** A file of the agent's as it is now. Returns '' if there is none, and undefined if it is large, unreadable or no plain file. */
export function readWorkFile(path: string): string | undefined {
  return orUndefined(() => {
    const stat = statSync(path, { throwIfNoEntry: false })
    if (!stat) return ''
    return stat.isFile() && stat.size <= MAX_FILE_BYTES ? decode(readFileSync(path)) : undefined
  })
}

/** Whether the file is there, and was made by `time`. A file system that keeps no such time gives 0. */
export function existedAt(path: string, time: number, orFolder: boolean): boolean {
  const stat = orUndefined(() => statSync(path))
  return stat !== undefined && (orFolder || !stat.isDirectory()) && Math.floor(stat.birthtimeMs) <= time
}
