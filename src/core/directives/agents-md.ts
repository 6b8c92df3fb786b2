// Which rule files have a directive's words, whoever wrote them there.
import { harness } from '../agents/registry.ts'
import type { Tacit } from '../context/tacit.ts'
import { idsOf } from '../records/inbox.ts'
import { journalledFolders } from '../records/journal/turns.ts'
import type { Directive } from '../records/profile/schema.ts'
import { scopeOf } from '../records/profile/status.ts'
import { exportedFiles } from '../records/rule-files.ts'
import { applyingTo } from './scopes.ts'
import { blockAt, lists } from './sharing/files.ts'

/** The ids of the directives that the harness gives a conversation at `cwd` anyway, from a block in a rule file. */
export function providedByFiles({ store }: Tacit, directives: Directive[], cwd: string): Set<string> {
  const files = harness.ruleFiles.readWholeAt(store.home, cwd)
  const items = files.flatMap((path) => blockAt(path)?.items ?? [])
  return new Set(idsOf(directives.filter((directive) => lists(items, directive))))
}

/** The rule files that Tacit wrote, the user's own, and those that an agent may read in the folders. */
export function ruleFilesAround(tacit: Tacit, folders: readonly string[]): string[] {
  const read = ['', ...folders].flatMap((cwd) => harness.ruleFiles.mayReadAt(tacit.store.home, cwd))
  return [...new Set([...exportedFiles(tacit), ...read])]
}

export function agentsFileHolding(tacit: Tacit, directive: Directive, folder = ''): string | undefined {
  const known = [scopeOf(directive), folder, ...journalledFolders(tacit)]
  const folders = known.filter((cwd) => applyingTo([directive], cwd).length > 0)
  return ruleFilesAround(tacit, folders).find((path) => lists(blockAt(path)?.items ?? [], directive))
}
