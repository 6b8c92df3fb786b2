import type { RE2JS } from 're2js'
import { isBranch } from '../../directives/validity.ts'
import type { FinishStep } from '../../records/watches.ts'
import { MAX_PATH_CHARS } from '../../timeline/action.ts'
import type { Action } from '../../timeline/action.ts'
import type { Tick } from '../limits.ts'
import { effectsOf } from '../shell/effects.ts'
import type { Place } from '../shell/effects.ts'
import { UNKNOWN } from '../shell/shell.ts'
import type { FileUse, Run } from '../shell/shell.ts'
import { branchAfter, isNarrowedTo, isRunOf } from './commands.ts'
import type { Compiled } from './compile.ts'
import { shellWildcards } from './globs.ts'
import type { Globs, Target } from './globs.ts'
import { addedMatch, patternsIn } from './patterns.ts'
import { rewriteOf } from './rewrite.ts'
import type { Rewrite } from './rewrite.ts'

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

/** A text check that applies to the changed file. */
interface Search extends Pick<Applied, 'id' | 'roots'> {
  pattern: RE2JS
}

/** No file system allows a longer name, and deeper paths would let a glob backtrack for too long. */
const MAX_NAME_CHARS = 255
const MAX_NAMES = 64

const shown = (text: string): string => text.replaceAll(UNKNOWN, '…')

/** One path that a call changes or reads, with each of its forms worked out at most once for all the checks. */
class Used {
  readonly #use: FileUse
  readonly #place: Place
  readonly #files: Files
  readonly #spellings: string[]
  readonly #absolute: Target
  readonly #relative = new Map<readonly string[], Target[]>()

  constructor(use: FileUse, place: Place, files: Files) {
    this.#use = use
    this.#place = place
    this.#files = files
    this.#spellings = [...new Set([use.path, files.real(shown(use.path))])]
    this.#absolute = this.#target(use.path.replaceAll('\\', '/'))
  }

  #target(path: string): Target {
    const { tree = false, wild } = this.#use
    return { path, tree, wildcards: wild ? shellWildcards(path, this.#place.rules.ignoresCase) : undefined }
  }

  #below(roots: readonly string[]): Target[] {
    let targets = this.#relative.get(roots)
    if (!targets) {
      const below = roots.flatMap((root) =>
        this.#spellings.flatMap((path) => this.#place.rules.below(path, root) ?? []),
      )
      this.#relative.set(roots, (targets = [...new Set(below)].map((path) => this.#target(path))))
    }
    return targets
  }

  isIn(globs: Globs, roots: readonly string[]): boolean {
    return globs.matches(this.#below(roots), this.#absolute)
  }

  name(roots: readonly string[]): string {
    return shown((this.#below(roots)[0] ?? this.#absolute).path) || '.'
  }

  get path(): string {
    return this.#use.path
  }

  /** A wildcard expands only to files that are there. */
  get existed(): boolean {
    const { path, tree = false, wild } = this.#use
    return (wild && /[*?]/.test(path)) || this.#files.existed(shown(path), tree)
  }

  get hasText(): boolean {
    return this.#use.content !== undefined
  }

  /** Reads the file. */
  rewrite(): Rewrite | undefined {
    const { content, path } = this.#use
    return content && rewriteOf(content, () => this.#files.read(shown(path)))
  }
}

function isPossible(path: string): boolean {
  const names = path.split(/[/\\]/)
  return (
    path.length <= MAX_PATH_CHARS &&
    names.length <= MAX_NAMES &&
    names.every((name) => name.length <= MAX_NAME_CHARS)
  )
}

/** Tests one action against every check. */
export function examine(
  checks: readonly Applied[],
  action: Action,
  place: Place,
  files: Files,
  tick: Tick,
): Findings {
  const matches = new Map<string, Match>()
  const steps: FinishStep[] = []

  /** By folder, the branches that earlier commands of this call move to. */
  const switched: [folder: string, branch: string][] = []
  const branches = new Map<string, string>()

  function isOnBranch({ branch }: Compiled, path: string | undefined): boolean {
    if (!branch || path === undefined) return !branch
    if (!branches.has(path)) branches.set(path, files.branch(shown(path)))
    const { rules } = place
    const moved = switched.findLast(
      ([folder]) => rules.isInside(path, folder) || rules.isInside(folder, path),
    )
    return isBranch(moved?.[1] ?? branches.get(path) ?? '', branch)
  }

  function onRun(run: Run): void {
    const { cwd = '' } = run
    for (const { id, compiled, roots, confined } of checks) {
      const isBroken =
        !run.managed &&
        !matches.has(id) &&
        compiled.commands.some((pattern) => isRunOf(pattern, run)) &&
        (!confined || roots.some((root) => place.rules.isInside(cwd, root))) &&
        isNarrowedTo(run, compiled.with, compiled.unless) &&
        isOnBranch(compiled, run.cwd)
      if (isBroken)
        matches.set(id, { id, kind: 'command', what: shown([run.program, ...run.args].join(' ')) })
      compiled.finish?.run.forEach((pattern, index) => isRunOf(pattern, run) && steps.push({ id, index }))
    }
    const branch = branchAfter(run, (word) => files.existed(place.rules.resolve(cwd, shown(word)), true))
    if (cwd && branch !== undefined) switched.push([cwd, branch])
  }

  function onRead(used: Used): void {
    for (const { id, compiled, roots } of checks)
      if (
        compiled.read &&
        !matches.has(id) &&
        used.isIn(compiled.read, roots) &&
        isOnBranch(compiled, used.path)
      )
        matches.set(id, { id, kind: 'read', what: used.name(roots) })
    tick()
  }

  function onChange(used: Used): void {
    const searches: Search[] = []
    for (const { id, compiled, roots } of checks) {
      const { paths, existing, text, finish } = compiled
      if (!paths && !text && !finish) continue
      const isIn = (globs: Globs): boolean => used.isIn(globs, roots) && isOnBranch(compiled, used.path)
      if (finish && isIn(finish.after)) steps.push({ id, due: finish.run.length })
      if (matches.has(id)) continue
      if (paths && isIn(paths) && (!existing || used.existed))
        matches.set(id, { id, kind: 'path', what: used.name(roots) })
      else if (text && used.hasText && isIn(text.in)) searches.push({ id, roots, pattern: text.pattern })
      tick()
    }
    if (searches.length > 0) searchText(used, searches)
  }

  function searchText(used: Used, searches: readonly Search[]): void {
    const rewrite = used.rewrite()
    if (!rewrite) return
    const found = patternsIn(
      searches.map(({ pattern }) => pattern),
      rewrite.after,
      tick,
    )
    for (const { id, roots, pattern } of searches.filter((_, index) => found.includes(index))) {
      const added = addedMatch(pattern, rewrite, tick)
      if (added !== undefined)
        matches.set(id, { id, kind: 'text', what: `${used.name(roots)}: ${added.trim()}` })
    }
  }

  for (const effect of effectsOf(action, place, tick)) {
    if (effect.kind === 'run') onRun(effect)
    else if (!isPossible(effect.path)) continue
    else if (effect.kind === 'change') onChange(new Used(effect, place, files))
    else if (checks.some(({ compiled }) => compiled.read)) onRead(new Used(effect, place, files))
  }
  return { matches: [...matches.values()], steps }
}
