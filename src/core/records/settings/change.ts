import { Failure } from '../../base/failure.ts'
import { paths } from '../../base/paths.ts'
import type { Route } from '../../base/route.ts'
import { SETTINGS, SETTING_KEYS, isSettingKey, rangeOf } from '../../base/settings.ts'
import type { Definition, OwnPrices, Rates, Settings } from '../../base/settings.ts'
import type { Tacit } from '../../context/tacit.ts'
import type { Transaction } from '../../store/store.ts'
import { folderId } from '../../store/files.ts'
import { normalisePath } from '../../store/workspaces.ts'
import { readJsonFact, writeFact } from '../facts.ts'
import { readSetting } from './resolve.ts'
import {
  EXCLUDED_FILE,
  PATCH_FILE,
  currentSettings,
  renamedAround,
  requireReadableSettings,
  settingsOf,
} from './settings.ts'

/**
 * Writes keys to the patch; `null` unsets one. When `strict`, an unknown key or a value out of range
 * is refused by name. Otherwise the first is skipped and the second clamped, as Tacit 0.x's route did.
 */
export async function changeSettings(
  tacit: Tacit,
  changes: Record<string, unknown>,
  strict: boolean,
): Promise<void> {
  await tacit.store.write((tx) => {
    // Writing would replace all that the user had set with these few keys.
    if (tacit.store.load(PATCH_FILE).damaged) requireReadableSettings(tacit)
    const patch = tx.edit(PATCH_FILE)
    tx.changed('settings')
    for (const [key, raw] of Object.entries(changes)) {
      if (raw === null && (isSettingKey(key) || Object.hasOwn(patch, key))) delete patch[key]
      else if (isSettingKey(key)) {
        const read = readSetting(key, raw)
        if (!('value' in read) || (strict && read.problem)) {
          throw new Failure('bad-request', key, { expected: rangeOf(key) })
        }
        patch[key] = read.value
      } else if (strict) throw new Failure('bad-request', key)
    }
  })
}

const isSameFolder = (a: string, b: string): boolean => paths.isSame(normalisePath(a), normalisePath(b))

function readFolders(typed: readonly string[]): string[] {
  const read = readSetting('excludedWorkspaces', typed)
  if ('value' in read && Array.isArray(read.value)) return read.value
  throw new Failure('bad-request', 'excludedWorkspaces', { expected: rangeOf('excludedWorkspaces') })
}

/** The folders that Tacit knows to have been renamed, the latest first. Release 1.1.0 kept only the old path. */
export function movedFolders({ store }: Tacit): [from: string, to?: string][] {
  const moves = readJsonFact<(string | [string, string])[]>(store, 'movedFolders') ?? []
  return moves.map((move) => (typeof move === 'string' ? [move] : move))
}

export function noteMoved(tacit: Tacit, tx: Transaction, from: string, to: string): void {
  writeFact(tx, 'movedFolders', JSON.stringify([[normalisePath(from), to], ...movedFolders(tacit)]))
}

/** A folder's path, and those that it and the folders in it have had. Logs keep the path of their time. */
export function withFormerPaths(tacit: Tacit, folder: string): string[] {
  const all = new Set([normalisePath(folder)])
  for (const [from, to] of movedFolders(tacit))
    for (const path of Array.from(all)) {
      const rest = to && (paths.isInside(to, path) ? '' : paths.below(path, to))
      if (rest !== undefined) all.add(paths.resolve(from, rest))
    }
  return [...all]
}

/** If `cwd` is in an excluded folder that was renamed, adds the new name to the list and returns it. */
export function followRenamed(tacit: Tacit, tx: Transaction, cwd: string): string | undefined {
  const folder = renamedAround(settingsOf(tacit), cwd)
  if (!folder) return undefined
  for (const entry of tx.edit(EXCLUDED_FILE).filter(({ id }) => id === folderId(folder))) {
    noteMoved(tacit, tx, entry.path, folder)
    entry.path = folder
  }
  editExclusions(tacit, tx, [folder], [])
  return folder
}

/** Changes the list as it is under the lock, so that what another process added stays. Returns what did change. */
export function editExclusions(
  tacit: Tacit,
  tx: Transaction,
  add: readonly string[],
  remove: readonly string[],
): { added: string[]; removed: string[] } {
  requireReadableSettings(tacit)
  const [wanted, unwanted] = [readFolders(add), readFolders(remove)]
  const listed = settingsOf(tacit).excludedWorkspaces
  const before = [...listed, ...unwanted.flatMap((folder) => followRenamed(tacit, tx, folder) ?? [])]
  const removed = before.filter((folder) => unwanted.some((other) => isSameFolder(folder, other)))
  const kept = before.filter((folder) => !removed.includes(folder))
  const added: string[] = []
  for (const folder of wanted)
    if (![...kept, ...added].some((other) => isSameFolder(folder, other))) added.push(folder)
  if (added.length + removed.length > 0) {
    tx.edit(PATCH_FILE)['excludedWorkspaces'] = [...kept, ...added]
    tx.changed('settings')
  }
  // Otherwise an earlier name of the folder would go on excluding it.
  const ids = removed.map((folder) => folderId(normalisePath(folder)))
  if (ids.length > 0)
    tx.put(
      EXCLUDED_FILE,
      tx.edit(EXCLUDED_FILE).filter(({ id }) => !ids.includes(id)),
    )
  return { added, removed }
}

/** Sets or, with null, removes one price. It edits the setting as it is under the lock, so other changes stay. */
export function setOwnPrice(
  tacit: Tacit,
  tx: Transaction,
  { provider, model }: Route,
  rates: Rates | null,
): void {
  requireReadableSettings(tacit)
  const providers = new Map(Object.entries(settingsOf(tacit).prices))
  const models = new Map(Object.entries(providers.get(provider) ?? {}))
  if (rates) models.set(model, rates)
  else models.delete(model)
  if (models.size > 0) providers.set(provider, Object.fromEntries(models))
  else providers.delete(provider)
  tx.edit(PATCH_FILE)['prices'] = Object.fromEntries(providers)
  tx.changed('settings')
}

/** Of a setting's two values, the one on its strict side; `then` if it has no such side. */
function stricter(definition: Definition, now: unknown, then: unknown): unknown {
  const { strict } = definition
  if (Array.isArray(now) && Array.isArray(then)) return [...new Set([...then, ...now])]
  if (definition.type === 'prices') {
    const [own, old] = [now, then] as [OwnPrices, OwnPrices]
    return Object.fromEntries(
      Object.keys({ ...old, ...own }).map((name) => [name, { ...old[name], ...own[name] }]),
    )
  }
  const rank = (value: unknown): number => {
    if (definition.type === 'choice') return definition.choices.indexOf(String(value))
    return strict === 'limit' ? Number(value) || Infinity : Number(value)
  }
  return strict && (strict === 'higher' ? rank(now) > rank(then) : rank(now) < rank(then)) ? now : then
}

export interface RestoredSettings {
  /** Where the result differs from the backup. */
  keptSettings: Partial<Settings>
  /** The current settings could not be read, so Tacit is paused until the user has checked the exclusions. */
  pausedForReview: boolean
}

/** Takes the backup's settings, except where the user has since chosen a safer value. */
export function restoreSettings(tacit: Tacit, tx: Transaction, backup: Tacit): RestoredSettings {
  const now = currentSettings(tacit)
  const then = currentSettings(backup).config
  // A default is the user's choice too, except on a machine where they have set nothing yet.
  const hasChosen = tacit.store.stamp(PATCH_FILE.name) !== '' && !now.unreadable
  const kept = SETTING_KEYS.filter((key) => hasChosen || now.sources[key] !== 'default')
    .map((key) => [key, stricter(SETTINGS[key], now.config[key], then[key])] as const)
    .filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(then[key]))
  const keptSettings: Partial<Settings> = Object.fromEntries(kept)
  const pausedForReview = now.unreadable
  const bytes = backup.store.bytes(PATCH_FILE.name)
  // The bytes keep the user's comments.
  if (bytes && kept.length === 0 && !pausedForReview) tx.putBytes(PATCH_FILE.name, bytes)
  else
    tx.put(PATCH_FILE, {
      ...backup.store.read(PATCH_FILE),
      ...keptSettings,
      ...(pausedForReview && { paused: true }),
    })
  tx.changed('settings')
  return { keptSettings, pausedForReview }
}
