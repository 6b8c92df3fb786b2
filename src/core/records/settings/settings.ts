import { dirname } from 'node:path'
import * as z from 'zod'
import { Failure } from '../../base/failure.ts'
import { GUARDS } from '../../base/settings.ts'
import type { SettingKey, Settings } from '../../base/settings.ts'
import type { Tacit } from '../../context/tacit.ts'
import { folderId } from '../../store/files.ts'
import type { JsonFile } from '../../store/json-file.ts'
import { isInside, placesOf } from '../../store/workspaces.ts'
import { resolveSettings } from './resolve.ts'
import type { ResolvedSettings } from './resolve.ts'

type Patch = Record<string, unknown>

export const PATCH_FILE: JsonFile<Patch> = {
  name: 'config.patch.json',
  schema: z.record(z.string(), z.unknown()),
  empty: () => ({}),
  typedByHand: true,
}

/** Which folder each excluded path named, so that the exclusion follows a rename. */
export const EXCLUDED_FILE: JsonFile<{ path: string; id: string }[]> = {
  name: 'excluded.json',
  schema: z.array(z.looseObject({ path: z.string(), id: z.string() })),
  empty: () => [],
}

export interface CurrentSettings extends ResolvedSettings {
  /** The patch cannot be read, or a guard is in doubt: what the user ruled out is unknown. */
  unreadable: boolean
}

const resolved = new WeakMap<object, CurrentSettings>()
/** Kept beside the settings, because their JSON is public. */
const excludedIds = new WeakMap<Settings, string[]>()

export function currentSettings({ store, row }: Tacit): CurrentSettings {
  const file = store.load(PATCH_FILE)
  let current = resolved.get(file)
  if (!current) {
    const settings = resolveSettings(row, file.value)
    current = { ...settings, unreadable: file.damaged || settings.inDoubt.length > 0 }
    resolved.set(file, current)
  }
  const { config } = current
  const known = config.excludedWorkspaces.length > 0 ? store.read(EXCLUDED_FILE) : []
  excludedIds.set(
    config,
    known.flatMap(({ path, id }) => (config.excludedWorkspaces.includes(path) ? id : [])),
  )
  return current
}

/** Read on every use, so that a change needs no restart. */
export function settingsOf(tacit: Tacit): Settings {
  return currentSettings(tacit).config
}

/** The guards whose value is in a part of the YAML row that could not be read. */
export function unknownGuards(tacit: Tacit): SettingKey[] {
  return GUARDS.filter(
    (key) => tacit.rowGap?.keys.includes(key) && currentSettings(tacit).sources[key] !== 'patch',
  )
}

/** The file or the keys that leave a guard in doubt. Undefined if none does. */
export function whatIsUnreadable(tacit: Tacit): string | undefined {
  if (unknownGuards(tacit).length > 0) return tacit.rowGap?.file
  if (tacit.store.load(PATCH_FILE).damaged) return tacit.store.path(PATCH_FILE.name)
  return currentSettings(tacit).inDoubt.join(', ') || undefined
}

/** The defaults could send text or spend money that the lost settings ruled out, so nothing may. */
export function requireReadableSettings(tacit: Tacit): void {
  const unreadable = whatIsUnreadable(tacit)
  if (unreadable) throw new Failure('damaged-settings', unreadable)
}

/** Returns a test of whether a conversation's folder is in any of `folders`, by a link or as a git worktree too. */
export function insideTest(folders: readonly string[]): (cwd: string | undefined) => boolean {
  const places = folders.flatMap(placesOf)
  return (cwd = '') =>
    cwd !== '' &&
    places.length > 0 &&
    placesOf(cwd).some((place) => places.some((folder) => isInside(place, folder)))
}

const withParents = (path: string): string[] =>
  path === dirname(path) ? [] : [path, ...withParents(dirname(path))]

/** The folder at or above `cwd` that was excluded under another name, if no listed path covers `cwd`. */
export function renamedAround(settings: Settings, cwd: string | undefined): string | undefined {
  const ids = excludedIds.get(settings) ?? []
  if (!cwd || ids.length === 0 || insideTest(settings.excludedWorkspaces)(cwd)) return undefined
  return placesOf(cwd)
    .flatMap(withParents)
    .find((folder) => ids.includes(folderId(folder)))
}

export function isExcluded(settings: Settings, cwd: string | undefined): boolean {
  return insideTest(settings.excludedWorkspaces)(cwd) || renamedAround(settings, cwd) !== undefined
}

/** Text from an unknown workspace, as the earliest releases stored it, could be from an excluded one. */
export function mayBeSent(settings: Settings, cwd: string | undefined): boolean {
  return cwd ? !isExcluded(settings, cwd) : settings.excludedWorkspaces.length === 0
}

export function isPaused(tacit: Tacit): boolean {
  const { config, unreadable } = currentSettings(tacit)
  return config.paused || unreadable
}

/** Whether what happens in the folder is counted and learned from. */
export const watchesAt = (tacit: Tacit, cwd: string): boolean =>
  !isPaused(tacit) && !isExcluded(settingsOf(tacit), cwd)
