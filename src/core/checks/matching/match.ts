import type { RE2JS } from 're2js'
import { redact } from '../../base/text/redact.ts'
import type { Conditions } from '../../records/profile/check.ts'
import type { FinishStep } from '../../records/watches.ts'
import { MAX_PATH_CHARS } from '../../timeline/action.ts'
import type { Action } from '../../timeline/action.ts'
import { CHECK_LIMITS, refuse } from '../limits.ts'
import type { Tick } from '../limits.ts'
import { effectsOf } from '../shell/effects.ts'
import type { Place } from '../shell/effects.ts'
import { UNKNOWN } from '../shell/shell.ts'
import type { FileChange, Run } from '../shell/shell.ts'
import { compileCommand, compileRun, isRunOf } from './commands.ts'
import type { CommandPattern } from './commands.ts'
import { compileGlobs, shellWildcards } from './globs.ts'
import type { Globs, Target } from './globs.ts'
import { addedMatch, compilePattern, patternsIn, rewriteOf } from './patterns.ts'
import type { Rewrite } from './patterns.ts'

export interface Compiled {
  commands: CommandPattern[]
  paths: Globs | undefined
  text: { pattern: RE2JS; in: Globs } | undefined
  finish: { after: Globs; run: CommandPattern[] } | undefined
}

function requireWithinLimits({ commands, paths, text, in: inside, after, run }: Conditions): void {
  const lists = [commands, paths, inside, after]
  const long = lists.find((list) => list.length > CHECK_LIMITS.entries)
  if (long) throw refuse('too-many', String(long.length))
  for (const entry of [...lists.flat(), text, run]) {
    if (entry.length > CHECK_LIMITS.chars) throw refuse('too-long', `${entry.slice(0, 40)}…`)
    // A check is stored, shown and exported as it is, so it cannot be masked.
    if (redact(entry) !== entry) throw refuse('secret', entry)
  }
}

/** Throws `bad-check`, naming the part that cannot be used. */
export function compile(conditions: Conditions, machine: Omit<Place, 'cwd'>): Compiled {
  const { commands, paths, text, in: inside, after, run } = conditions
  requireWithinLimits(conditions)
  if (inside.length > 0 && text === '') throw refuse('in-alone')
  if (after.length > 0 !== (run !== '')) throw refuse('half-finish')
  if (commands.length + paths.length + text.length + run.length === 0 && !conditions.judge)
    throw refuse('empty')
  const everywhereBut = inside.every((glob) => glob.startsWith('!')) ? ['**'] : []
  return {
    commands: commands.map(compileCommand),
    paths: paths.length > 0 ? compileGlobs(paths, machine) : undefined,
    text: text
      ? { pattern: compilePattern(text), in: compileGlobs([...everywhereBut, ...inside], machine) }
      : undefined,
    finish: run ? { after: compileGlobs(after, machine), run: compileRun(run) } : undefined,
  }
}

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
}

export type CheckKind = 'command' | 'path' | 'text' | 'finish'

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

/** One changed path, with each of its forms worked out at most once for all the checks. */
class Changed {
  readonly #change: FileChange
  readonly #place: Place
  readonly #files: Files
  readonly #spellings: string[]
  readonly #absolute: Target
  readonly #relative = new Map<readonly string[], Target[]>()

  constructor(change: FileChange, place: Place, files: Files) {
    this.#change = change
    this.#place = place
    this.#files = files
    this.#spellings = [...new Set([change.path, files.real(shown(change.path))])]
    this.#absolute = this.#target(change.path.replaceAll('\\', '/'))
  }

  #target(path: string): Target {
    const { tree = false, wild } = this.#change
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

  get hasText(): boolean {
    return this.#change.content !== undefined
  }

  /** Reads the file. */
  rewrite(): Rewrite | undefined {
    const { content, path } = this.#change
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

  function onRun(run: Run): void {
    for (const { id, compiled, roots, confined } of checks) {
      const isNamed =
        !run.managed && !matches.has(id) && compiled.commands.some((pattern) => isRunOf(pattern, run))
      if (isNamed && (!confined || roots.some((root) => place.rules.isInside(run.cwd ?? '', root))))
        matches.set(id, { id, kind: 'command', what: shown([run.program, ...run.args].join(' ')) })
      compiled.finish?.run.forEach((pattern, index) => isRunOf(pattern, run) && steps.push({ id, index }))
    }
  }

  function onChange(changed: Changed): void {
    const searches: Search[] = []
    for (const { id, compiled, roots } of checks) {
      const { paths, text, finish } = compiled
      if (!paths && !text && !finish) continue
      if (finish && changed.isIn(finish.after, roots)) steps.push({ id, due: finish.run.length })
      if (matches.has(id)) continue
      if (paths && changed.isIn(paths, roots))
        matches.set(id, { id, kind: 'path', what: changed.name(roots) })
      else if (text && changed.hasText && changed.isIn(text.in, roots))
        searches.push({ id, roots, pattern: text.pattern })
      tick()
    }
    if (searches.length > 0) searchText(changed, searches)
  }

  function searchText(changed: Changed, searches: readonly Search[]): void {
    const rewrite = changed.rewrite()
    if (!rewrite) return
    const found = patternsIn(
      searches.map(({ pattern }) => pattern),
      rewrite.after,
      tick,
    )
    for (const { id, roots, pattern } of searches.filter((_, index) => found.includes(index))) {
      const added = addedMatch(pattern, rewrite, tick)
      if (added !== undefined)
        matches.set(id, { id, kind: 'text', what: `${changed.name(roots)}: ${added.trim()}` })
    }
  }

  for (const effect of effectsOf(action, place, tick)) {
    if (effect.kind === 'run') onRun(effect)
    else if (isPossible(effect.path)) onChange(new Changed(effect, place, files))
  }
  return { matches: [...matches.values()], steps }
}
