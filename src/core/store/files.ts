import { mkdirSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'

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

export function readBytes(path: string): Buffer | undefined {
  return unlessMissing(() => readFileSync(path))
}

export function listFolder(path: string): string[] {
  return unlessMissing(() => readdirSync(path)) ?? []
}

export function statOf(
  path: string,
): { size: number; mtimeMs: number; ino: number; mode: number } | undefined {
  return unlessMissing(() => statSync(path, { throwIfNoEntry: false }))
}

/** Changes whenever the file or folder does; empty when there is none. */
export function stampOf(path: string): string {
  const stat = statOf(path)
  return stat ? `${stat.ino}:${stat.size}:${stat.mtimeMs}` : ''
}

export function makeFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 })
}

/** Writes every file in full before it renames the first, so that a full disk changes none. */
export function replaceFiles(
  files: readonly (readonly [path: string, bytes: Uint8Array])[],
  mode = FILE_MODE,
): void {
  const suffix = `.tmp-${process.pid}-${Date.now()}`
  try {
    for (const [path, bytes] of files) {
      makeFolder(dirname(path))
      writeFileSync(path + suffix, bytes, { mode, flush: true })
    }
    for (const [path] of files) renameSync(path + suffix, path)
  } catch (error) {
    for (const [path] of files) if (statOf(path + suffix)) rmSync(path + suffix)
    throw error
  }
}
