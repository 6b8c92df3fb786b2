import { chmodSync, closeSync, existsSync, openSync, readSync, statSync } from 'node:fs'
import { Failure } from '../failure.ts'
import { decode } from './decode.ts'
import { errorCode, replaceFiles, statOf } from './files.ts'
import { normalisePath } from './workspaces.ts'

// Files of the user's own, outside the store.

export const MAX_FILE_BYTES = 1024 * 1024

export function tooLarge(name: string): Failure {
  return new Failure('too-large', `${name} is over 1 MB.`)
}

function asBadFile(path: string, error: unknown): Failure {
  const causes: Record<string, string> = {
    EISDIR: 'is a folder',
    EACCES: 'is not accessible',
    ENOSPC: 'is on a full disk',
    EROFS: 'is read-only',
  }
  return new Failure(
    'bad-file',
    `${path} ${causes[errorCode(error)] ?? `cannot be used (${errorCode(error)})`}.`,
  )
}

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
  if (length > MAX_FILE_BYTES) throw tooLarge(path)
  return bytes.subarray(0, length)
}

/** Refuses what is not text, or is in an encoding that its bytes do not name. */
export function textOfFile(name: string, bytes: Uint8Array): string {
  const text = decode(bytes)
  if (text.includes('\ufffd') || text.includes('\0'))
    throw new Failure('bad-file', `${name} is not UTF-8 text. Save it as UTF-8.`)
  return text
}

/** Through a symbolic link, and keeping the file's mode. */
export function writeUserFile(path: string, bytes: Uint8Array): void {
  // The write is a rename, which would put a file in the place of a device or a pipe.
  if (existsSync(path) && !statSync(path).isFile())
    throw new Failure('bad-file', `${path} is not a plain file.`)
  try {
    const mode = statOf(path)?.mode
    replaceFiles([[normalisePath(path), bytes]], mode ?? 0o666)
    // A new file's mode passes through the umask.
    if (mode !== undefined) chmodSync(path, mode)
  } catch (error) {
    throw asBadFile(path, error)
  }
}
