import { Failure } from '../base/failure.ts'
import { paths } from '../base/paths.ts'
import type { Tacit } from '../context/tacit.ts'
import { editDirectives } from '../directives/settle.ts'
import { isLive } from '../records/profile/status.ts'
import { editExclusions, noteMoved } from '../records/settings/change.ts'
import { insideTest, settingsOf } from '../records/settings/settings.ts'
import { isFolder } from '../store/files.ts'
import { absolutePath, canonicalPath, normalisePath } from '../store/workspaces.ts'
import { conversationsIn } from './conversations-in.ts'

export interface Moved {
  from: string
  to: string
  exclusions: number
  directives: number
  /** The old path stays excluded too, because earlier conversations are logged under it. */
  keptOld: boolean
}

function requireFolder(typed: string): string {
  if (!isFolder(absolutePath(typed)))
    throw new Failure('bad-request', absolutePath(typed), { reason: 'no-folder' })
  return normalisePath(typed)
}

/** Moves the exclusions and directives of a folder, and of the folders in it, to its new path. */
export async function moveWorkspace(tacit: Tacit, oldPath: string, newPath: string): Promise<Moved> {
  const [from, to] = [normalisePath(oldPath), requireFolder(newPath)]
  if (paths.isSame(from, to)) throw new Failure('bad-request', 'to')
  const isBelow = (path: string): boolean => paths.isInside(normalisePath(path), from)
  const renamed = (path: string): string => paths.resolve(to, paths.below(normalisePath(path), from) ?? '')
  const exclusionsBelow = (): string[] => settingsOf(tacit).excludedWorkspaces.filter(isBelow)
  const { timelines, ids } = await conversationsIn(tacit, insideTest(exclusionsBelow()))
  const keptOld = timelines.length + ids.length > 0

  return tacit.store.write((tx) => {
    const old = exclusionsBelow()
    editExclusions(tacit, tx, old.map(renamed), keptOld ? [] : old)
    if (keptOld) noteMoved(tacit, tx, old)
    const directives = editDirectives(tacit, tx, (profile, { history }) => {
      const scoped = profile.directives.filter(({ workspace }) => workspace && isBelow(workspace))
      for (const directive of scoped) {
        directive.workspace = canonicalPath(renamed(directive.workspace ?? ''))
        profile.workspaceSeenAt[directive.workspace] = tacit.now()
      }
      if (scoped.length > 0) history.record({ by: 'user', why: 'rescoped' })
      return scoped.filter(isLive).length
    })
    if (old.length + directives === 0) throw new Failure('bad-request', from, { reason: 'nothing-to-move' })
    return { from, to, exclusions: old.length, directives, keptOld }
  })
}
