import { join } from 'node:path'
import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import { isRunning } from '../records/claims.ts'
import { readJsonFact, writeFact } from '../records/facts.ts'
import { storeFailure } from '../store/database.ts'
import { isFolder, listFolder, removeFolder, statOf } from '../store/files.ts'
import { MANIFEST, badBackup, takeSnapshot } from '../store/snapshot.ts'
import type { Snapshot } from '../store/snapshot.ts'
import type { Store } from '../store/store.ts'
import { absolutePath, isInside, normalisePath } from '../store/workspaces.ts'

/** Outside the store, so that deleting or overwriting the store does not touch it. */
export const backupsFolder = (store: Store): string => join(store.home, 'backups', 'tacit')

/** A path in `parent` that does not exist yet, named after the time in UTC. */
export function datedFolder({ now }: Tacit, parent: string, prefix: string): string {
  const base = join(parent, `${prefix}-${new Date(now()).toISOString().slice(0, 19).replaceAll(':', '')}Z`)
  let path = base
  for (let count = 2; statOf(path); count++) path = `${base}-${count}`
  return path
}

export function requireOutsideStore(store: Store, path: string): void {
  if (isInside(normalisePath(path), normalisePath(store.root))) throw badBackup('backup-in-store', path)
}

/** A new or empty folder is used as it is. One that holds other things gets a dated folder inside it. */
function destination(tacit: Tacit, given: string | undefined): string {
  if (given === undefined) return datedFolder(tacit, backupsFolder(tacit.store), 'backup')
  const path = absolutePath(given)
  requireOutsideStore(tacit.store, path)
  if (!statOf(path)) return path
  if (!isFolder(path) || statOf(join(path, MANIFEST))) throw badBackup('backup-exists', path)
  return listFolder(path).length === 0 ? path : datedFolder(tacit, path, 'tacit-backup')
}

/** Like `takeSnapshot`, but an error of the destination names the destination and not the store. */
export function snapshotTo(tacit: Tacit, path: string): Snapshot {
  try {
    return takeSnapshot(tacit.store, path, tacit.now())
  } catch (error) {
    const failure = error instanceof Failure ? error : storeFailure(error, path)
    if (!(failure instanceof Failure)) throw badBackup('backup-unwritable', path)
    throw failure.code === 'damaged-database' ? error : failure
  }
}

/** Copies the store as it is at one moment. Other processes can read meanwhile, and wait to write. */
export async function backUp(tacit: Tacit, given?: string): Promise<Snapshot> {
  const { store } = tacit
  if (!store.stamp('')) throw badBackup('no-store', store.root)
  return store.write((tx) => {
    const snapshot = snapshotTo(tacit, destination(tacit, given))
    writeFact(tx, 'backups', JSON.stringify([...knownBackups(store), snapshot.path]))
    return snapshot
  })
}

export const foldersNamed = (store: Store, prefix: string): string[] =>
  listFolder(backupsFolder(store)).flatMap((name) =>
    name.startsWith(prefix) ? join(backupsFolder(store), name) : [],
  )

/** The backups that the user asked for, and that are still where they were made. */
export function knownBackups(store: Store): string[] {
  const recorded = readJsonFact<string[]>(store, 'backups') ?? []
  return [...new Set([...foldersNamed(store, 'backup-'), ...recorded])].filter(isFolder)
}

/** Followed by the id of the process that works in it. */
export const SCRATCH = '.scratch-'

/** Removes the working copies that a killed process left. */
export function sweepScratch(store: Store): void {
  for (const path of foldersNamed(store, SCRATCH))
    if (!isRunning(Number(path.split('-').at(-2)))) removeFolder(path)
}
