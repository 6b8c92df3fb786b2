// Which rule files have a directive's words, whoever wrote them there.
import { HARNESS } from '../agents/names.ts'
import type { AgentName } from '../agents/names.ts'
import { AGENTS } from '../agents/registry.ts'
import type { Tacit } from '../context/tacit.ts'
import { journalledFolders } from '../records/journal/turns.ts'
import type { Directive } from '../records/profile/schema.ts'
import { exportedFiles } from '../records/rule-files.ts'
import { applyingTo } from './scopes.ts'
import { blockAt, spellingsOf } from './sharing/files.ts'

const isListed = (items: readonly string[], { text }: Directive): boolean =>
  spellingsOf(text).some((item) => items.includes(item))

/** The ids of the directives that the agent gives a conversation at `cwd` anyway, from a block in a rule file. */
export function providedByFiles(
  { store }: Tacit,
  directives: readonly Directive[],
  cwd: string,
  agent: AgentName = HARNESS,
): Set<string> {
  const files = AGENTS[agent].ruleFiles?.readWholeAt(store.home, cwd) ?? []
  const items = files.flatMap((path) => blockAt(path)?.items ?? [])
  return new Set(directives.flatMap((directive) => (isListed(items, directive) ? [directive.id] : [])))
}

/** The rule files that Tacit wrote, and those where an agent may read the directive. */
function filesAround(tacit: Tacit, directive: Directive, folder?: string): string[] {
  const folders = [directive.workspace ?? [], folder ?? [], journalledFolders(tacit)]
    .flat()
    .filter((cwd) => applyingTo([directive], cwd).length > 0)
  const read = Object.values(AGENTS).flatMap(({ ruleFiles }) =>
    ['', ...folders].flatMap((cwd) => ruleFiles?.mayReadAt(tacit.store.home, cwd) ?? []),
  )
  return [...new Set([...exportedFiles(tacit), ...read])]
}

const holds = (path: string, directive: Directive): boolean => isListed(blockAt(path)?.items ?? [], directive)

export const agentsFileHolding = (tacit: Tacit, directive: Directive, folder?: string): string | undefined =>
  filesAround(tacit, directive, folder).find((path) => holds(path, directive))
