import { Failure, orUndefined } from '../base/failure.ts'
import { paths } from '../base/paths.ts'
import type { Tacit } from '../context/tacit.ts'
import { editDirectives } from '../directives/settle.ts'
import { readProfile } from '../records/profile/profile.ts'
import { isLive } from '../records/profile/status.ts'
import { editExclusions, movedFolders, noteMoved } from '../records/settings/change.ts'
import { EXCLUDED_FILE, insideTest, settingsOf } from '../records/settings/settings.ts'
import { isFolder, statOf } from '../store/files.ts'
import { absolutePath, canonicalPath, normalisePath } from '../store/workspaces.ts'
import { conversationsIn } from './conversations-in.ts'

/** A folder that the user's settings or directives name, but that was renamed, deleted or mistyped. */
export interface MissingFolder {
  path: string
  excluded: boolean
  /** How many live directives are scoped to it. */
  directives: number
}

/** A folder that we may not look into can still be there. */
const isMissing = (path: string): boolean => orUndefined(() => !statOf(path)) ?? false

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
      excluded: excluded.includes(path) && !moved.some(([from]) => paths.isInside(path, from)),
      directives: scopes.filter((scope) => paths.isSame(scope, path)).length,
    }))
    .filter((folder) => folder.excluded || folder.directives > 0)
}

export interface Moved {
  from: string
  to: string
  exclusions: number
  directives: number
  /** The old path stays excluded too, because earlier conversations are logged under it. */
  keptOld: boolean
}

/** Moves the exclusions and directives of a folder, and of those in it, to its new path. `forget` then knows both. */
export async function moveWorkspace(tacit: Tacit, oldPath: string, newPath: string): Promise<Moved> {
  const [from, to] = [normalisePath(oldPath), normalisePath(newPath)]
  if (!isFolder(to)) throw new Failure('bad-request', absolutePath(newPath), { reason: 'no-folder' })
  if (paths.isSame(from, to)) throw new Failure('bad-request', 'to')
  const isBelow = (path: string): boolean => paths.isInside(normalisePath(path), from)
  const renamed = (path: string): string => paths.resolve(to, paths.below(normalisePath(path), from) ?? '')
  const exclusionsBelow = (): string[] => settingsOf(tacit).excludedWorkspaces.filter(isBelow)
  const { timelines, ids } = await conversationsIn(tacit, insideTest([from]))
  const hasTurns = timelines.length + ids.length > 0
  // Other agents' logs are not read here, and may name any folder that has existed.
  const existed = tacit.store.read(EXCLUDED_FILE).some(({ path }) => isBelow(path))
  const keptOld = existed || (hasTurns && exclusionsBelow().length > 0)

  return tacit.store.write((tx) => {
    const old = exclusionsBelow()
    editExclusions(tacit, tx, old.map(renamed), keptOld ? [] : old)
    noteMoved(tacit, tx, from, to)
    const directives = editDirectives(tacit, tx, ({ profile, history }) => {
      const scoped = profile.directives.filter(({ workspace }) => workspace && isBelow(workspace))
      for (const directive of scoped) {
        directive.workspace = canonicalPath(renamed(directive.workspace ?? ''))
        profile.workspaceSeenAt[directive.workspace] = tacit.now()
      }
      if (scoped.length > 0) history.record({ by: 'user', why: 'rescoped' })
      return scoped.filter(isLive).length
    })
    if (old.length + directives === 0 && !hasTurns)
      throw new Failure('bad-request', from, { reason: 'nothing-to-move' })
    return { from, to, exclusions: old.length, directives, keptOld }
  })
}
