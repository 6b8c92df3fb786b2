// Which rules go into a rule file: on export, on share and unshare, and in sync.
import { basename, dirname, join, relative } from 'node:path'
import { Failure } from '../../base/failure.ts'
import type { Tacit } from '../../context/tacit.ts'
import { profileDamage, readProfile } from '../../records/profile/profile.ts'
import type { Directive } from '../../records/profile/schema.ts'
import { isUnderTest, whyNotShared } from '../../records/profile/status.ts'
import { exportedFiles, storedSharing } from '../../records/rule-files.ts'
import { isFolder } from '../../store/files.ts'
import type { Transaction } from '../../store/store.ts'
import { canonicalPath, checkoutOf, normalisePath } from '../../store/workspaces.ts'
import { requireDirective } from '../lifecycle.ts'
import { applyingTo } from '../scopes.ts'
import { Draft, sharingOf } from './draft.ts'
import { blockAt, checksPathOf, hashOf, itemOf, lists } from './files.ts'

/** The directives that may stand in the file. An exception that is limited in time does not take a lasting rule out. */
function shareableIn(tacit: Tacit, path: string): Directive[] {
  const lasting = readProfile(tacit).directives.filter((each) => whyNotShared(each) !== 'share-limited')
  return applyingTo(lasting, dirname(path)).filter((each) => !whyNotShared(each))
}

type ExportOptions = Record<'workspaceOnly' | 'withGlobal' | 'sync', boolean>

export interface AgentsExport {
  path: string
  changed: boolean
  block: string
  written: number
  /** How many of them are global, and so the user's own, not the project's. */
  global: number
  /** The file is in a git checkout. */
  team: boolean
  /** The file of checks, if it changed. */
  checks: string | null
  /** Left out because they are global, and the file is the team's. */
  personal: number
  /** Left out because a hold-back test must be able to withhold them. */
  underTest: number
  /** Left out because they hold only for a time or on a branch. */
  limited: number
  /** Left out because someone else has changed or removed their line. */
  withdrawn: number
}

/** Shares the rules as they are now. Without a transaction it is a dry run. */
export function exportTo(tacit: Tacit, path: string, options: ExportOptions, tx?: Transaction): AgentsExport {
  const draft = new Draft(tacit, path)
  const { sharing, block, isTeam } = draft
  // A global rule that the user chose to share stays, unless they now ask for the workspace's alone.
  const chosen = options.workspaceOnly
    ? []
    : Object.keys(sharing.lines).filter((id) => !sharing.unasked.includes(id))
  const isWanted = ({ id, workspace }: Directive): boolean =>
    Boolean(workspace) || (isTeam ? options.withGlobal || chosen.includes(id) : !options.workspaceOnly)
  const shareable = shareableIn(tacit, path)
  const wanted = shareable.filter(isWanted)
  if (!block.exists) sharing.theirs = []
  const { items } = block
  const written = wanted.filter(
    (each) => lists(items, each) || !sharing.theirs.includes(hashOf(itemOf(each.text))),
  )
  for (const id of draft.ids) if (!written.some((each) => each.id === id)) draft.put(id)
  for (const directive of written) draft.put(directive.id, directive)
  const global = written.flatMap(({ id, workspace }) => (workspace ? [] : [id]))
  const { sync, workspaceOnly, withGlobal } = options
  const unasked = withGlobal || isTeam ? [] : global
  Object.assign(sharing, { sync, workspaceOnly, exported: true, unshared: [], unasked })
  if (tx) draft.save(tacit, tx)
  const here = applyingTo(readProfile(tacit).directives, dirname(path)).filter(isWanted)
  return {
    path,
    changed: draft.changed,
    block: block.text,
    written: written.length,
    global: global.length,
    team: isTeam,
    checks: draft.checksChanged ? checksPathOf(path) : null,
    personal: isTeam ? shareable.length - wanted.length : 0,
    underTest: here.filter(isUnderTest).length,
    limited: here.filter((each) => whyNotShared(each) === 'share-limited').length,
    withdrawn: wanted.length - written.length,
  }
}

/** A folder stands for its `AGENTS.md`. */
export function ruleFileAt(given: string): string {
  const file = isFolder(given) ? join(given, 'AGENTS.md') : given
  return join(normalisePath(dirname(file)), basename(file))
}

/** The file with the edits and removals since it was written. Only the user's own file also gets new rules. */
function draftSync(tacit: Tacit, path: string): Draft {
  const draft = new Draft(tacit, path)
  const { sharing, isTeam } = draft
  const shareable = shareableIn(tacit, path)
  for (const id of draft.ids) {
    const directive = shareable.find((each) => each.id === id)
    const isListed = directive !== undefined && lists(draft.block.items, directive)
    const isPersonal = isTeam && sharing.unasked.includes(id)
    // A line that is not there may be on another branch, so it stays Tacit's.
    if (sharing.lines[id] && draft.placeOf(id) < 0) continue
    if (!(isPersonal && isListed))
      draft.put(id, !isPersonal && (isListed || sharing.lines[id]) ? directive : undefined)
  }
  if (isTeam || !sharing.exported) return draft
  for (const directive of shareable) {
    const { id, workspace } = directive
    if (sharing.lines[id] || sharing.unshared.includes(id) || (!workspace && sharing.workspaceOnly)) continue
    draft.put(id, directive)
    if (!workspace && !sharing.unasked.includes(id)) sharing.unasked.push(id)
  }
  return draft
}

/** A file from which the user has deleted the block is left alone. */
export function syncBlocks(tacit: Tacit, tx: Transaction): void {
  for (const [path, { sync }] of Object.entries(storedSharing(tacit)))
    if (sync && blockAt(path)) tacit.store.attempt(() => draftSync(tacit, path).save(tacit, tx))
}

/** The exported files whose block or checks lag behind the directives. */
export const staleBlocks = (tacit: Tacit): string[] =>
  exportedFiles(tacit).filter(
    (path) =>
      !profileDamage(tacit) && blockAt(path) && tacit.store.attempt(() => draftSync(tacit, path).changed),
  )

/** By directive: the files that have a line of it which Tacit wrote. */
export function sharedIn(tacit: Tacit): Record<string, string[]> {
  const files: Record<string, string[]> = {}
  for (const path of new Set([...exportedFiles(tacit), ...Object.keys(storedSharing(tacit))])) {
    const block = blockAt(path)
    const present = new Set(block?.items.map(hashOf))
    for (const [id, hash] of Object.entries(block ? sharingOf(tacit, path, block).lines : {}))
      if (present.has(hash)) (files[id] ??= []).push(path)
  }
  return files
}

/** The rule file of the directive's workspace: in the worktree that `cwd` is in, if that is one of the same repository. */
function fileFor({ id, workspace }: Directive, cwd: string, withGlobal: boolean): string {
  if (!workspace && !(withGlobal && cwd)) throw new Failure('bad-request', id, { reason: 'share-global' })
  const here = cwd && (checkoutOf(normalisePath(cwd)) ?? normalisePath(cwd))
  const main = workspace && checkoutOf(workspace)
  const isHere = main && here && canonicalPath(here) === main
  const folder = isHere ? join(here, relative(main, workspace)) : (workspace ?? here)
  if (!isFolder(folder)) throw new Failure('bad-request', folder, { reason: 'no-folder' })
  const [agents, claude] = [join(folder, 'AGENTS.md'), join(folder, 'CLAUDE.md')]
  return !blockAt(agents) && blockAt(claude) ? claude : agents
}

/** Adds single rules to their workspace's file, or takes them out of every file. Returns the files by directive. */
export function setShared(
  tacit: Tacit,
  tx: Transaction,
  ids: readonly string[],
  { shared, cwd = '', withGlobal = false }: { shared: boolean; cwd?: string; withGlobal?: boolean },
): Record<string, string[]> {
  const drafts = new Map<string, Draft>()
  const holding = sharedIn(tacit)
  const files = ids.map((id): [string, string[]] => {
    const directive = requireDirective(readProfile(tacit), id)
    const paths = shared ? [fileFor(directive, cwd, withGlobal)] : (holding[id] ?? [])
    const reason = shared ? whyNotShared(directive) : paths.length === 0 && 'not-shared'
    if (reason) throw new Failure('bad-request', id, { reason })
    for (const path of paths) {
      const draft = drafts.get(path) ?? new Draft(tacit, path)
      const { sharing } = draft
      drafts.set(path, draft)
      draft.put(id, shared ? directive : undefined)
      sharing.unasked = sharing.unasked.filter((each) => each !== id)
      sharing.unshared = [...sharing.unshared.filter((each) => each !== id), ...(shared ? [] : [id])]
    }
    return [id, paths]
  })
  // Nothing is written until every rule has been accepted.
  for (const draft of drafts.values()) draft.save(tacit, tx)
  return Object.fromEntries(files)
}
