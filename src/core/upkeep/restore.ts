import { join, posix } from 'node:path'
import { Failure, orUndefined } from '../base/failure.ts'
import { sumTotals, totalsOf } from '../base/totals.ts'
import type { Tacit } from '../context/tacit.ts'
import { stopSyncing } from '../records/rule-files.ts'
import { AUTO_FILE, dailyCap } from '../records/daily-cap.ts'
import { FORGOTTEN_FOLDER, entriesSince, erasedTest, keepCutOffs, recordStamp } from '../records/forgotten.ts'
import { PROFILE_FILE, profileDamage, readProfile } from '../records/profile/profile.ts'
import { isLive } from '../records/profile/status.ts'
import { restoreRows } from '../records/restore-rows.ts'
import { restoreSettings } from '../records/settings/change.ts'
import type { RestoredSettings } from '../records/settings/change.ts'
import { PAUSES_FILE } from '../records/settings/pauses.ts'
import { EXCLUDED_FILE, PATCH_FILE } from '../records/settings/settings.ts'
import { billedDay, dayDigests, listDays } from '../records/usage/day-index.ts'
import { SUMMARY_FILE, dayFile } from '../records/usage/files.ts'
import type { Run } from '../records/usage/files.ts'
import { makeScratchFolder, moveFile, removeFolder } from '../store/files.ts'
import type { JsonFile } from '../store/json-file.ts'
import { probeDatabase } from '../store/probe.ts'
import { badBackup, storedFiles, takeSnapshot, unpackSnapshot } from '../store/snapshot.ts'
import { DATABASE } from '../store/store.ts'
import type { Store, Transaction } from '../store/store.ts'
import { absolutePath } from '../store/workspaces.ts'
import { countAttempt, raise, readSummary } from '../usage/summary.ts'
import {
  SCRATCH,
  backupsFolder,
  datedFolder,
  foldersNamed,
  requireOutsideStore,
  snapshotTo,
  sweepScratch,
} from './backup.ts'
import { planForget } from './forget-plan.ts'
import { purgeForgotten } from './purge.ts'

// A backup is unpacked into a scratch store, and checked, migrated and purged there. One transaction then copies it in.

/** Makes a Tacit on another home. */
export type Open = (home: string) => Tacit

const REPLACED = 'before-restore'

interface Restored extends RestoredSettings {
  path: string
  /** When the backup was made; null for a plain copy of a store. */
  createdAt: number | null
  directives: number
  reports: number
  /** A backup of the store as it was just before. */
  replaced: string
}

const isForgetRecord = (name: string): boolean => name.startsWith(`${FORGOTTEN_FOLDER}/`)

/** The ledger, the cap and the settings are merged, and copies of damaged files stay where they are. */
const isReplaced = (name: string): boolean =>
  !name.startsWith('usage/') &&
  !name.includes('.damaged-') &&
  [AUTO_FILE, PATCH_FILE, PAUSES_FILE, EXCLUDED_FILE].every((file) => file.name !== name)

async function requireUsable(backup: Tacit, path: string): Promise<void> {
  const damaged = (name: string): Failure => badBackup('backup-damaged', join(path, name))
  const fault = probeDatabase(backup.store)
  if (fault) throw fault.code === 'damaged-database' ? damaged(DATABASE) : fault
  if (profileDamage(backup)?.using === 'empty') throw damaged(PROFILE_FILE.name)
  if (backup.store.load(PATCH_FILE).damaged) throw damaged(PATCH_FILE.name)
  // Also creates or migrates the database. A scratch store must not write to the user's rule files.
  await backup.store.write(stopSyncing)
}

/** A damaged database cannot even give the lock. Its bytes are kept beside it. */
async function setDamagedDatabaseAside(store: Store): Promise<void> {
  if (probeDatabase(store)?.code !== 'damaged-database') return
  await store.close()
  moveFile(store.path(DATABASE), store.path(`${DATABASE}.damaged-${Date.now()}`))
}

/** Purges the backup of all that the store has forgotten. Returns the stamp of that record, and the wordings that went. */
async function forgetAgain(tacit: Tacit, backup: Tacit): Promise<{ stamp: string; wordings: string[] }> {
  const { store } = tacit
  await store.write((tx) => keepCutOffs(tacit, tx))
  const stamp = recordStamp(store)
  // The backup may have directives and reasons from those turns that the store no longer had.
  const since = entriesSince(store, backup.store)
  const plan = since.length > 0 ? planForget(backup, since) : undefined
  await backup.store.write((tx) => {
    // These files never change, so one that the backup has is the same, or is whole where ours is damaged.
    for (const name of storedFiles(store.root, `${FORGOTTEN_FOLDER}/`)) {
      const bytes = !backup.store.stamp(name) && store.bytes(name)
      if (bytes) tx.putBytes(name, bytes)
    }
  })
  if (!orUndefined(() => erasedTest(backup))) throw badBackup('backup-record', store.path(FORGOTTEN_FOLDER))
  const also = {
    directives: plan?.directives.deleted.map(({ id }) => id) ?? [],
    reasons: plan?.reasons.ids ?? [],
  }
  if (recordStamp(backup.store) !== '') await purgeForgotten(backup, also)
  return { stamp, wordings: plan?.wordings ?? [] }
}

function replaceFiles(store: Store, tx: Transaction, backup: Store): string[] {
  const names = new Set(storedFiles(backup.root).filter(isReplaced))
  for (const name of names) {
    const bytes = backup.bytes(name) ?? Buffer.alloc(0)
    // A commit holds its files in memory, and most have not changed.
    if (!store.bytes(name)?.equals(bytes)) tx.putBytes(name, bytes)
  }
  const gone = storedFiles(store.root).filter(
    (name) => isReplaced(name) && !isForgetRecord(name) && !names.has(name),
  )
  for (const name of gone) tx.remove(name)
  for (const folder of new Set(gone.map((name) => posix.dirname(name))))
    if (folder !== '.') tx.remove(`${folder}/`)
  return [...names]
}

/** Adds the backup's entries to a list. Of two with the same `key`, the store's is the later. */
function addEntries<Entry>(tx: Transaction, file: JsonFile<Entry[]>, backup: Store, key: keyof Entry): void {
  for (const entry of backup.read(file))
    if (!tx.edit(file).some((own) => own[key] === entry[key])) tx.edit(file).push(entry)
}

function takeOver(tacit: Tacit, tx: Transaction, backup: Tacit): Omit<Restored, 'path' | 'createdAt'> {
  const { store } = tacit
  const replaced = snapshotTo(tacit, datedFolder(tacit, backupsFolder(store), REPLACED)).path
  const names = replaceFiles(store, tx, backup.store)
  mergeLedger(store, tx, backup.store)
  if (dailyCap(backup).today > dailyCap(tacit).today) tx.put(AUTO_FILE, backup.store.read(AUTO_FILE))
  addEntries(tx, PAUSES_FILE, backup.store, 'from')
  addEntries(tx, EXCLUDED_FILE, backup.store, 'id')
  restoreRows(store, tx, backup.store)
  tx.changed('directives')
  return {
    directives: readProfile(backup).directives.filter(isLive).length,
    reports: names.filter((name) => name.startsWith('reports/')).length,
    ...restoreSettings(tacit, tx, backup),
    replaced,
  }
}

/** Runs `work` on a checked copy of the backup at `path`. The copy is gone afterwards, even if the process exits first. */
async function withCopyOf<T>(
  { store }: Tacit,
  path: string,
  open: Open,
  work: (backup: Tacit, createdAt: number | null) => Promise<T>,
): Promise<T> {
  sweepScratch(store)
  const scratch = makeScratchFolder(join(backupsFolder(store), `${SCRATCH}${process.pid}-`))
  const remove = (): void => removeFolder(scratch)
  process.once('exit', remove)
  const backup = open(scratch)
  try {
    const createdAt = unpackSnapshot(path, backup.store.root)
    await requireUsable(backup, path)
    return await work(backup, createdAt)
  } finally {
    await backup.store.close()
    remove()
    process.off('exit', remove)
  }
}

/** Nothing in the store changes unless the whole backup is usable. */
export function restore(tacit: Tacit, given: string, open: Open): Promise<Restored> {
  const { store } = tacit
  const path = absolutePath(given)
  requireOutsideStore(store, path)
  return withCopyOf(tacit, path, open, async (backup, createdAt) => {
    await setDamagedDatabaseAside(store)
    // Repeats only if another process forgets something while the backup is being purged.
    for (;;) {
      const { stamp } = await forgetAgain(tacit, backup)
      const restored = await store.write((tx) => recordStamp(store) === stamp && takeOver(tacit, tx, backup))
      if (restored) return { path, createdAt, ...restored }
    }
  })
}

/**
 * Purges the copies that restores made, and returns the wordings that went from them. A damaged copy can be neither
 * searched nor restored, and is deleted.
 */
export async function purgeReplaced(tacit: Tacit, open: Open): Promise<string[]> {
  const gone: string[] = []
  sweepScratch(tacit.store)
  for (const path of foldersNamed(tacit.store, REPLACED)) {
    await withCopyOf(tacit, path, open, async (copy, createdAt) => {
      gone.push(...(await forgetAgain(tacit, copy)).wordings)
      const purged = join(copy.store.home, 'purged')
      await copy.store.write(() => takeSnapshot(copy.store, purged, createdAt ?? tacit.now()))
      removeFolder(path)
      moveFile(purged, path)
    }).catch((error: unknown) => {
      if (!(error instanceof Failure && error.code === 'bad-backup')) throw error
      removeFolder(path)
    })
  }
  return gone
}

/** The run as it is now, with any attempts that only its earlier record has. */
function joined(earlier: Run | undefined, run: Run): Run {
  const lost = earlier?.attempts.filter(({ id }) => !run.attempts.some((attempt) => attempt.id === id)) ?? []
  const attempts = [...lost, ...run.attempts]
  return lost.length === 0 ? run : { ...run, attempts, totals: sumTotals(attempts.map(totalsOf)) }
}

/** Adds a backup's ledger to the store's. Nothing is taken out, since what was spent still counts against the limits. */
function mergeLedger(store: Store, tx: Transaction, backup: Store): void {
  const [ownDays, backupDays] = [listDays(store), listDays(backup)]
  if (backupDays.length === 0 && !backup.stamp(SUMMARY_FILE.name)) return
  const own = readSummary(store, dayDigests(store))
  const summary = structuredClone(readSummary(backup, dayDigests(backup)))
  const counted = new Set(Object.keys(summary.days))

  for (const day of new Set([...ownDays, ...backupDays])) {
    const runs = new Map(backup.read(dayFile(day)).runs.map((run) => [run.runId, run]))
    // The backup's summary still counts a day whose file had expired.
    const hadExpired = !backupDays.includes(day) && counted.has(day)
    for (const run of store.read(dayFile(day)).runs) {
      const earlier = runs.get(run.runId)
      for (const attempt of hadExpired ? [] : run.attempts) {
        if (!earlier?.attempts.some(({ id }) => id === attempt.id))
          countAttempt(summary, billedDay(day, run, attempt), run, attempt)
      }
      runs.set(run.runId, joined(earlier, run))
    }
    if (backupDays.includes(day))
      tx.edit(dayFile(day)).runs = [...runs.values()].toSorted((a, b) => a.startedAt - b.startedAt)
  }
  const trackingSince = Math.min(summary.trackingSince || own.trackingSince, own.trackingSince || Infinity)
  // Days that have expired here since the backup are only in the store's own summary.
  raise(summary, own)
  tx.put(SUMMARY_FILE, { ...summary, trackingSince })
}
