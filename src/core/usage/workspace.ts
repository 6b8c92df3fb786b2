import type { Tacit } from '../context/tacit.ts'
import { recentFolders } from '../records/journal/turns.ts'
import { isInside, outermost, workspaceName, workspaceOf } from '../store/workspaces.ts'

/**
 * The name that the ledger files a folder's calls under: that of its checkout or, outside git, of the outermost
 * folder around it that was worked in. So `mono/packages/web` counts for `mono`. The ledger never holds a path.
 */
export function ledgerWorkspace(tacit: Tacit, cwd: string): string {
  if (!cwd) return ''
  const path = workspaceOf(cwd)
  const around = (tacit.store.attempt(() => recentFolders(tacit)) ?? []).filter((folder) =>
    isInside(path, folder),
  )
  return workspaceName(workspaceOf(path, outermost(around)))
}
