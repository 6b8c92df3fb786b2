import { orUndefined } from '../../base/failure.ts'
import type { Tacit } from '../../context/tacit.ts'
import { folderId } from '../../store/files.ts'
import { normalisePath } from '../../store/workspaces.ts'
import { followRenamed } from './change.ts'
import { PAUSES_FILE, pauses } from './pauses.ts'
import { EXCLUDED_FILE, renamedAround, settingsOf } from './settings.ts'

/** The excluded folders that exist and have no identity on record. */
function unknownFolders(tacit: Tacit): { path: string; id: string }[] {
  const { excludedWorkspaces } = settingsOf(tacit)
  const known = excludedWorkspaces.length > 0 ? tacit.store.read(EXCLUDED_FILE) : []
  return excludedWorkspaces
    .map((path) => ({ path, id: folderId(normalisePath(path)) }))
    .filter(({ path, id }) => id && !known.some((each) => each.path === path && each.id === id))
}

/**
 * Records what the settings will not tell later: when a pause began or ended, and which folder an excluded path
 * names. People edit the settings by hand too, so it runs before every operation, and writes only if they changed.
 * `at` is the time of the change, if it is known.
 */
export function watchSettings(tacit: Tacit, at?: number): void {
  const { store } = tacit
  const isBehind = (): boolean => pauses(tacit, at) !== store.read(PAUSES_FILE)
  // Whatever needs an unreadable file reports it.
  if (!orUndefined(() => isBehind() || unknownFolders(tacit).length > 0)) return
  store.writeIfFree((tx) => {
    if (isBehind()) tx.put(PAUSES_FILE, pauses(tacit, at))
    for (const folder of unknownFolders(tacit)) tx.edit(EXCLUDED_FILE).push(folder)
  })
}

/** Lists the new name of an excluded folder that is worked in, since its logs will outlast that name too. */
export function watchFolder(tacit: Tacit, cwd: string): void {
  if (renamedAround(settingsOf(tacit), cwd)) tacit.store.writeIfFree((tx) => followRenamed(tacit, tx, cwd))
}
