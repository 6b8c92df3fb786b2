import { Failure } from '../../base/failure.ts'
import { paths } from '../../base/paths.ts'
import { rangeOf } from '../../base/settings.ts'
import type { Tacit } from '../../context/tacit.ts'
import type { Transaction } from '../../store/store.ts'
import { normalisePath } from '../../store/workspaces.ts'
import { readSetting } from './resolve.ts'
import { PATCH_FILE, requireReadableSettings, settingsOf } from './settings.ts'

const isSameFolder = (a: string, b: string): boolean => paths.isSame(normalisePath(a), normalisePath(b))

function readFolders(typed: readonly string[]): string[] {
  const read = readSetting('excludedWorkspaces', typed)
  if ('value' in read && Array.isArray(read.value)) return read.value
  throw new Failure('bad-request', 'excludedWorkspaces', { expected: rangeOf('excludedWorkspaces') })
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
  const before = settingsOf(tacit).excludedWorkspaces
  const removed = before.filter((folder) => unwanted.some((other) => isSameFolder(folder, other)))
  const kept = before.filter((folder) => !removed.includes(folder))
  const added: string[] = []
  for (const folder of wanted)
    if (![...kept, ...added].some((other) => isSameFolder(folder, other))) added.push(folder)
  if (added.length + removed.length > 0) {
    tx.edit(PATCH_FILE)['excludedWorkspaces'] = [...kept, ...added]
    tx.changed('settings')
  }
  return { added, removed }
}
