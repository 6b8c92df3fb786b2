import picomatch from 'picomatch'
import { CHECK_LIMITS, refuse } from '../limits.ts'
import type { Place } from '../shell/effects.ts'

/** A path that a call uses, as seen from one folder, with `/` separators. */
export interface Target {
  path: string
  /** Everything below the path changes too. */
  tree: boolean
  /** Set if the path holds a shell's wildcards. */
  wildcards: RegExp | undefined
}

interface Glob {
  pattern: RegExp
  /** The fixed names that it starts with, and each folder above them: `db` and `db/seeds` for `db/seeds/**`. */
  fixed: string[]
  /** It has no wildcard, so it names one file or folder. */
  isLiteral: boolean
}

export interface Globs {
  /** A relative glob is tested on the `relative` forms of the path, and an absolute glob on the `absolute` one. */
  matches(relative: readonly Target[], absolute: Target): boolean
}

/** picomatch makes a regular expression that backtracks, so its work is bounded by bounding the wildcards. */
function isTame(glob: string): boolean {
  const names = glob.split('/')
  const counts = [
    names.filter((name) => name === '**').length,
    glob.split('{').length - 1,
    ...names.map((name) => name.match(/\*+/g)?.length ?? 0),
  ]
  return Math.max(...counts) <= CHECK_LIMITS.wildcards
}

/** A web framework's route, such as `[...slug]`, `[[lang]]` or `[user-id]`. picomatch itself copes with `[id]`. */
const ROUTE_NAME = /\[\[(?:\.{3})?\w+\]\]|\[\.{3}\w+\]|\[[a-z]{2,}(?:-[a-z]{2,})+\]/gi

/** Brackets such as those of `app/(auth)` are part of a name, and are escaped. */
function toRegExp(glob: string, nocase: boolean, dot: boolean): RegExp {
  const options = { dot, nocase, windows: false, nonegate: true, noextglob: true, strictBrackets: true }
  const escaped = glob.replace(/[()|+"]/g, '\\$&').replace(ROUTE_NAME, (name) => name.replace(/\W/g, '\\$&'))
  return picomatch.makeRe(escaped, { ...options, debug: true })
}

/** The wildcards of a shell's word, which skip names that start with a dot. Undefined if they cannot be used. */
export function shellWildcards(path: string, nocase: boolean): RegExp | undefined {
  try {
    return isTame(path) ? toRegExp(path, nocase, false) : undefined
  } catch {
    // To a shell, an unclosed bracket is an ordinary character.
    return undefined
  }
}

function compileGlob(glob: string, source: string, nocase: boolean): Glob {
  if (!isTame(glob)) throw refuse('glob-wildcards', source)
  const names = glob.split('/')
  if (names.includes('..')) throw refuse('glob-outside', source)
  const firstWild = names.findIndex((name) => /[*?{[]/.test(name))
  const fixed = names
    .slice(0, firstWild < 0 ? undefined : firstWild)
    .map((_, index) => names.slice(0, index + 1).join('/'))
  try {
    // A last name with no wildcard may be a folder, as in `**/generated`, and then covers all that is in it.
    return {
      pattern: toRegExp(/[*?][^/]*$/.test(glob) ? glob : `${glob}/**`, nocase, true),
      fixed,
      isLiteral: firstWild < 0,
    }
  } catch {
    throw refuse('glob', source)
  }
}

function isHit(
  { pattern, fixed, isLiteral }: Glob,
  { path, tree, wildcards }: Target,
  nocase: boolean,
): boolean {
  if (pattern.test(path)) return true
  if (!tree && !wildcards) return false
  // `rm -r db` deletes `db/seeds/**`, and `rm *.lock` deletes `yarn.lock`.
  if (tree && path === '') return true
  const fold = (name: string): string => (nocase ? name.toLowerCase() : name)
  const reached = tree ? fixed : isLiteral ? fixed.slice(-1) : []
  if (reached.some((name) => fold(name) === fold(path) || wildcards?.test(name))) return true
  if (!wildcards) return false
  // `cat .env*` reads `.env`. `rm db/*/a.sql` may delete `db/seeds/a.sql`, but a path that spells none of the
  // glob's folders, such as `*/*/*.tmp`, is not aimed at them.
  const names = path.split('/')
  const isAimed = fixed.some((folder, at) => names[at] && fold(folder).split('/').at(-1) === fold(names[at]))
  const inPlace = isAimed ? [[fixed.at(-1), ...names.slice(fixed.length)].join('/')] : []
  return [path.replaceAll('*', ''), ...inPlace].some((each) => wildcards.test(each) && pattern.test(each))
}

/** A glob that starts with `!` is an exception to the others. */
export function compileGlobs(sources: readonly string[], { rules, home }: Omit<Place, 'cwd'>): Globs {
  const compiled = sources.map((source) => {
    const glob = source
      .replace(/^!/, '')
      .replace(/^~(?=$|[/\\])/, () => home)
      .replaceAll('\\', '/')
      .replace(/(?<=.)\/{2,}/g, '/')
      .replace(/^(?:\.\/+)+/, '')
      .replace(/^\.?$/, '**')
      .replace(/\/+$/, '/**')
    return {
      isException: source.startsWith('!'),
      isAbsolute: rules.isAbsolute(glob),
      ...compileGlob(glob, source, rules.ignoresCase),
    }
  })
  const wanted = compiled.filter(({ isException }) => !isException)
  const exceptions = compiled.filter(({ isException }) => isException)
  if (wanted.length === 0 && exceptions.length > 0) throw refuse('only-exceptions', sources.join(' '))
  const reachesOutside = wanted.some(({ isAbsolute }) => isAbsolute)
  return {
    matches(relative, absolute) {
      if (relative.length === 0 && !reachesOutside) return false
      const targets = ({ isAbsolute }: { isAbsolute: boolean }): readonly Target[] =>
        isAbsolute ? [absolute] : relative
      return (
        wanted.some((glob) => targets(glob).some((target) => isHit(glob, target, rules.ignoresCase))) &&
        !exceptions.some((glob) => targets(glob).some(({ path }) => glob.pattern.test(path)))
      )
    },
  }
}
