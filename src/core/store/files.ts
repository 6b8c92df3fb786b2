import {
  mkdirSync,
  mkdtempSync,
  rmSync,
  readFileSync,
  readdirSync,
  renameSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs'
import type { Stats } from 'node:fs'
import { dirname } from 'node:path'
import { orUndefined } from '../base/failure.ts'

export const FILE_MODE = 0o600

export const TEMPORARY = /\.tmp-\d+-\d+$/

export function errorCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : ''
}

function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'].includes(errorCode(error))) return undefined
    throw error
  }
}

// These two look first: the settings are often missing, and an error for each read would add a tenth to a prompt's time.
export function readBytes(path: string): Buffer | undefined {
  return statOf(path) && unlessMissing(() => readFileSync(path))
}

export function listFolder(path: string): string[] {
  return (statOf(path) && unlessMissing(() => readdirSync(path))) ?? []
}

export function statOf(path: string): Stats | undefined {
  return unlessMissing(() => statSync(path, { throwIfNoEntry: false }))
}

/** A string that changes whenever the file or folder does. Empty if the path does not exist. */
export function stampOf(path: string): string {
  const stat = statOf(path)
  return stat ? `${stat.ino}:${stat.size}:${stat.mtimeMs}` : ''
}

/** A file's times move in steps, of up to two seconds on some disks. */
const SETTLED_MS = 2000

/** A stamp that no later write can repeat. Empty if the file is missing, or so new that one could. */
export function settledStamp(path: string): string {
  const stat = statOf(path)
  return stat && Date.now() - stat.ctimeMs > SETTLED_MS ? `${stat.ino}:${stat.size}:${stat.ctimeMs}` : ''
}

/** Stays the same when the folder is renamed or moved on its disk. Empty if the folder cannot be seen. */
export function folderId(path: string): string {
  const stat = orUndefined(() => statSync(path, { bigint: true, throwIfNoEntry: false }))
  // A deleted folder's inode is used again, but not with the same time of birth.
  return stat ? `${stat.ino}:${stat.birthtimeNs || stat.dev}` : ''
}

export function makeFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 })
}

export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() ?? false

/** A new folder that only the user can read. The caller removes it. */
export function makeScratchFolder(prefix: string): string {
  makeFolder(dirname(prefix))
  return mkdtempSync(prefix)
}

export function removeFolder(path: string): void {
  rmSync(path, { recursive: true, force: true })
}

/** On Windows these mean that another program, such as a virus scanner, has the file open for a moment. */
const IN_USE = ['EPERM', 'EBUSY', 'EACCES']
const RETRY_DELAYS_MS = [5, 10, 20, 40, 80, 160, 320, 640]

/** Retries for a little over a second. It blocks, because the caller holds the store's lock. */
function whenNotInUse(change: () => void): void {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return change()
    } catch (error) {
      if (!IN_USE.includes(errorCode(error))) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay)
    }
  }
  change()
}

export function moveFile(from: string, to: string): void {
  whenNotInUse(() => renameSync(from, to))
}

export function removeFile(path: string): void {
  whenNotInUse(() => unlessMissing(() => unlinkSync(path)))
}

let lastSuffixTime = 0

/** A name ending that matches `TEMPORARY`, and differs on every call. */
export function temporarySuffix(): string {
  lastSuffixTime = Math.max(Date.now(), lastSuffixTime + 1)
  return `.tmp-${process.pid}-${lastSuffixTime}`
}

/** Writes a file through to the disk, and creates its folder if needed. */
export function writeDurably(path: string, bytes: Uint8Array, mode = FILE_MODE): void {
  makeFolder(dirname(path))
  writeFileSync(path, bytes, { mode, flush: true })
}

/** Writes every file in full before it renames the first, so that a full disk changes none. */
export function replaceFiles(
  files: readonly (readonly [path: string, bytes: Uint8Array])[],
  mode = FILE_MODE,
): void {
  const suffix = temporarySuffix()
  try {
    for (const [path, bytes] of files) writeDurably(path + suffix, bytes, mode)
    for (const [path] of files) moveFile(path + suffix, path)
  } catch (error) {
    for (const [path] of files) removeFile(path + suffix)
    throw error
  }
}
