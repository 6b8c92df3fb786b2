import { paths } from '../base/paths.ts'
import type { Tacit } from '../context/tacit.ts'
import { readProfile } from '../records/profile/profile.ts'
import { isLive } from '../records/profile/status.ts'
import { movedFolders } from '../records/settings/change.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { statOf } from '../store/files.ts'
import { normalisePath } from '../store/workspaces.ts'

/** A folder that the user's settings or directives name, but that was renamed, deleted or mistyped. */
export interface MissingFolder {
  path: string
  excluded: boolean
  /** How many live directives are scoped to it. */
  directives: number
}

function isMissing(path: string): boolean {
  try {
    return !statOf(path)
  } catch {
    // A folder that we may not look into can still be there.
    return false
  }
}

export function missingFolders(tacit: Tacit): MissingFolder[] {
  const excluded = settingsOf(tacit).excludedWorkspaces.map(normalisePath)
  const scopes = readProfile(tacit)
    .directives.filter(isLive)
    .flatMap(({ workspace }) => workspace ?? [])
  const missing = [...new Set([...excluded, ...scopes])].filter(isMissing)
  const moved = missing.length > 0 ? movedFolders(tacit) : []
  return missing
    .map((path) => ({
      path,
      excluded: excluded.includes(path) && !moved.includes(path),
      directives: scopes.filter((scope) => paths.isSame(scope, path)).length,
    }))
    .filter((folder) => folder.excluded || folder.directives > 0)
}
