import { remembered } from '../../base/remembered.ts'
import { isBranch } from '../../directives/validity.ts'
import type { FinishStep } from '../../records/watches.ts'
import { MAX_PATH_CHARS } from '../../timeline/action.ts'
import type { Action } from '../../timeline/action.ts'
import type { Tick } from '../limits.ts'
import { effectsOf } from '../shell/effects.ts'
import { UNKNOWN } from '../shell/shell.ts'
import type { FileUse, Place, Run } from '../shell/shell.ts'
import { branchAfter, isNarrowedTo, isRunOf } from './commands.ts'
import type { Compiled } from './compile.ts'
import { shellWildcards } from './globs.ts'
import type { Globs, Target } from './globs.ts'
import { addedMatch, likelyIn } from './patterns.ts'
import { rewriteOf } from './rewrite.ts'

/** A check as it applies in one conversation. */
export interface Applied {
  id: string
  compiled: Compiled
  /** The folders that its globs are relative to. Checks of one scope should share the array. */
  roots: readonly string[]
  /** Its directive is for a subfolder of the conversation, so only the commands that run in `roots` count. */
  confined?: boolean
}

/** Access to the agent's files. A backtest knows less of them than a live conversation does. */
export interface Files {
  /** '' if there is no such file; undefined if its text cannot be known. */
  read(path: string): string | undefined
  /** The path with its symbolic links resolved. */
  real(path: string): string
  /** Whether the file was there before the agent's work began. A folder counts only with `orFolder`. */
  existed(path: string, orFolder: boolean): boolean
  /** The branch of the checkout that holds the path, or ''. */
  branch(path: string): string
}

export type CheckKind = 'command' | 'path' | 'read' | 'text' | 'finish'

export interface Match {
  id: string
  kind: CheckKind
  /** The command, the path or the added text, unmasked. */
  what: string
}

export interface Findings {
  /** At most one for each check. */
  matches: Match[]
  steps: FinishStep[]
}

/** No file system allows a longer name, and deeper paths would let a glob backtrack for too long. */
const isPossible = (path: string, names = path.split(/[/\\]/)): boolean =>
  path.length <= MAX_PATH_CHARS && names.length <= 64 && names.every((name) => name.length <= 255)

const shown = (text: string): string => text.replaceAll(UNKNOWN, '…')

/** Tests one action against every check. */
export function examine(
  checks: readonly Applied[],
  action: Action,
  place: Place,
  files: Files,
  tick: Tick,
): Findings {
  const { rules } = place
  const matches = new Map<string, Match>()
  const steps: FinishStep[] = []
  const found = (id: string, kind: CheckKind, what: string): unknown =>
    matches.has(id) || matches.set(id, { id, kind, what })

  /** By folder, the branches that earlier commands of this call move to. */
  const switched: [folder: string, branch: string][] = []
  const branchOnDisk = remembered((path: string) => files.branch(shown(path)))

  function isOnBranch({ branch }: Compiled, path: string | undefined): boolean {
    if (!branch || path === undefined) return !branch
    const moved = switched.findLast(([at]) => rules.isInside(path, at) || rules.isInside(at, path))
    return isBranch(moved?.[1] ?? branchOnDisk(path), branch)
  }

  function onRun(run: Run): void {
    const { cwd = '' } = run
    for (const { id, compiled, roots, confined } of checks) {
      if (compiled.commands.length + compiled.run.length === 0) continue
      const isBroken =
        !run.managed &&
        compiled.commands.some((pattern) => isRunOf(pattern, run)) &&
        (!confined || roots.some((root) => rules.isInside(cwd, root))) &&
        isNarrowedTo(run, compiled.with, compiled.unless) &&
        isOnBranch(compiled, run.cwd)
      if (isBroken) found(id, 'command', shown([run.program, ...run.args].join(' ')))
      compiled.run.forEach((pattern, index) => isRunOf(pattern, run) && steps.push({ id, index }))
    }
    const branch = branchAfter(run, (word) => files.existed(rules.resolve(cwd, shown(word)), true))
    if (cwd && branch !== undefined) switched.push([cwd, branch])
  }

  function onFile({ kind, path, tree = false, wild = false, content }: FileUse): void {
    const targetAt = (seen: string): Target => ({
      path: seen,
      tree,
      wildcards: wild ? shellWildcards(seen, rules.ignoresCase) : undefined,
    })
    const absolute = targetAt(path.replaceAll('\\', '/'))
    const below = remembered((roots: readonly string[]) => {
      const spellings = [...new Set([path, files.real(shown(path))])]
      const seen = roots.flatMap((root) => spellings.flatMap((each) => rules.below(each, root) ?? []))
      return [...new Set(seen)].map(targetAt)
    })
    const nameFor = ({ roots }: Applied): string => shown((below(roots)[0] ?? absolute).path) || '.'
    const isIn = ({ compiled, roots }: Applied, globs: Globs | undefined): boolean => {
      if (!globs) return false
      tick()
      return globs(below(roots), absolute) && isOnBranch(compiled, path)
    }
    // A wildcard expands only to files that are there.
    const existed = (): boolean => (wild && /[*?]/.test(path)) || files.existed(shown(path), tree)

    for (const check of checks) {
      const { id, compiled } = check
      if (kind === 'read' && isIn(check, compiled.read)) found(id, 'read', nameFor(check))
      if (kind === 'read') continue
      if (isIn(check, compiled.after)) steps.push({ id, due: compiled.run.length })
      if (isIn(check, compiled.paths) && (!compiled.existing || existed())) found(id, 'path', nameFor(check))
    }
    const searching = checks.filter(
      (check) => content && !matches.has(check.id) && isIn(check, check.compiled.in),
    )
    const rewrite = content && searching.length > 0 && rewriteOf(content, () => files.read(shown(path)))
    if (!rewrite) return
    const patterns = searching.flatMap(({ compiled }) => compiled.text ?? [])
    const likely = likelyIn(patterns, rewrite.after)
    for (const check of searching) {
      const pattern = likely.find((each) => each === check.compiled.text)
      const added = pattern && addedMatch(pattern, rewrite, tick)
      if (added !== undefined) found(check.id, 'text', `${nameFor(check)}: ${added.trim()}`)
    }
  }

  for (const effect of effectsOf(action, place, tick))
    if (effect.kind === 'run') onRun(effect)
    else if (isPossible(effect.path)) onFile(effect)
  return { matches: [...matches.values()], steps }
}
