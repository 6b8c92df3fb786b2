// A backup is a folder laid out like the store, with a manifest of checksums.
import { hash } from 'node:crypto'
import { chmodSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import * as z from 'zod'
import { Failure, newerFormat } from '../base/failure.ts'
import { decode } from '../base/text/decode.ts'
import { FILE_MODE, listFolder, makeFolder, readBytes, statOf, writeDurably } from './files.ts'
import { parseJson } from './json-file.ts'
import { DATABASE } from './store.ts'
import type { Store } from './store.ts'

export const MANIFEST = 'backup.json'

const FORMAT = 'tacit-backup'
const VERSION = 1
/** `reports/<conversation>/<turn>.json` is the deepest file. */
const MAX_DEPTH = 2
const STORED = /\.json$|\.last-good$|\.damaged-\w+$/
const SIGNS_OF_A_STORE = [MANIFEST, DATABASE, 'profile.json', 'config.patch.json', 'usage/summary.json']

type Unusable =
  | 'no-store'
  | 'no-backup'
  | 'backup-record'
  | 'backup-changed'
  | 'backup-damaged'
  | 'backup-exists'
  | 'backup-in-store'
  | 'backup-unwritable'

export const badBackup = (reason: Unusable, detail: string): Failure =>
  new Failure('bad-backup', detail, { reason })

/** The names of a store's files, without the database, logs and temporary files. */
export function storedFiles(root: string, folder = '', depth = 0): string[] {
  return listFolder(join(root, folder)).flatMap((entry) => {
    const name = folder + entry
    const stat = statSync(join(root, name), { throwIfNoEntry: false })
    if (stat?.isDirectory()) return depth < MAX_DEPTH ? storedFiles(root, `${name}/`, depth + 1) : []
    return stat?.isFile() && STORED.test(name) && name !== MANIFEST ? [name] : []
  })
}

function writePrivately(path: string, bytes: Uint8Array | string): void {
  makeFolder(dirname(path))
  writeFileSync(path, bytes, { mode: FILE_MODE })
}

export interface Snapshot {
  path: string
  files: number
  bytes: number
}

/** Copies the store into a folder that is empty or does not exist. Call it under the lock. */
export function takeSnapshot(store: Store, path: string, createdAt: number): Snapshot {
  const checksums: Record<string, string> = {}
  let size = 0
  const record = (name: string, bytes: Buffer): void => {
    checksums[name] = hash('sha256', bytes)
    size += bytes.length
  }
  const existed = statOf(path) !== undefined
  try {
    // An empty manifest comes first, so that a backup cut short by a kill is never taken for a whole one.
    writePrivately(join(path, MANIFEST), '')
    chmodSync(path, 0o700)
    for (const name of storedFiles(store.root)) {
      const bytes = store.bytes(name)
      if (!bytes) continue
      writePrivately(join(path, name), bytes)
      record(name, bytes)
    }
    store.copyDatabase(join(path, DATABASE))
    record(DATABASE, readBytes(join(path, DATABASE)) ?? Buffer.alloc(0))
    const manifest = { format: FORMAT, version: VERSION, createdAt, checksums }
    writeDurably(join(path, MANIFEST), Buffer.from(JSON.stringify(manifest, null, 2)))
  } catch (error) {
    const made = existed ? listFolder(path).map((name) => join(path, name)) : [path]
    for (const each of made) if (statOf(each)) rmSync(each, { recursive: true, force: true })
    throw error
  }
  return { path, files: Object.keys(checksums).length, bytes: size }
}

const manifestSchema = z.object({
  format: z.literal(FORMAT),
  version: z.number(),
  createdAt: z.number(),
  checksums: z.record(z.string(), z.string()),
})

function readManifest(path: string): z.output<typeof manifestSchema> | undefined {
  const bytes = readBytes(join(path, MANIFEST))
  if (!bytes) return undefined
  const { data: manifest } = manifestSchema.safeParse(parseJson(decode(bytes)))
  if (!manifest) throw badBackup('backup-damaged', join(path, MANIFEST))
  if (manifest.version <= VERSION) return manifest
  throw newerFormat(MANIFEST, manifest.version, VERSION)
}

/**
 * Copies a backup into `root`, checking each file against the manifest, and returns when it was made.
 * A plain copy of a store has no manifest: its files must at least be JSON, and the time is null.
 */
export function unpackSnapshot(path: string, root: string): number | null {
  if (!SIGNS_OF_A_STORE.some((name) => statOf(join(path, name)))) throw badBackup('no-backup', path)
  const manifest = readManifest(path)
  const database = ['', '-wal', '-journal'].map((ending) => DATABASE + ending)
  const missing = new Set(Object.keys(manifest?.checksums ?? {}))
  for (const name of [...storedFiles(path), ...database]) {
    const bytes = readBytes(join(path, name))
    if (!bytes || (manifest && !missing.delete(name))) continue
    if (manifest && manifest.checksums[name] !== hash('sha256', bytes))
      throw badBackup('backup-changed', join(path, name))
    // The settings may have comments, so their own reader checks them.
    if (
      !manifest &&
      name.endsWith('.json') &&
      name !== 'config.patch.json' &&
      parseJson(decode(bytes)) === undefined
    )
      throw badBackup('backup-damaged', join(path, name))
    writePrivately(join(root, name), bytes)
  }
  const [lost] = missing
  if (lost) throw badBackup('backup-changed', join(path, lost))
  return manifest?.createdAt ?? null
}
