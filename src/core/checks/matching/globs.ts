import picomatch from 'picomatch'
import { orUndefined } from '../../base/failure.ts'
import { refuse } from '../limits.ts'
import type { Place } from '../shell/shell.ts'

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
  isAbsolute: boolean
}

/** A relative glob is tested on the `relative` forms of the path, and an absolute glob on the `absolute` one. */
export type Globs = (relative: readonly Target[], absolute: Target) => boolean

/** Of each of these in a glob: `*` in one name, `**`, and `{…}`. */
const MAX_WILDCARDS = 3

/** picomatch makes a regular expression that backtracks, so its work is bounded by bounding the wildcards. */
function isTame(glob: string): boolean {
  const names = glob.split('/')
  const counts = [
    names.filter((name) => name === '**').length,
    glob.split('{').length - 1,
    ...names.map((name) => name.match(/\*+/g)?.length ?? 0),
  ]
  return Math.max(...counts) <= MAX_WILDCARDS
}

/** A web framework's route, such as `[...slug]`, `[[lang]]` or `[user-id]`. picomatch itself copes with `[id]`. */
const ROUTE_NAME = /\[\[(?:\.{3})?\w+\]\]|\[\.{3}\w+\]|\[[a-z]{2,}(?:-[a-z]{2,})+\]/gi

/** Undefined if it cannot be used. A shell's wildcards skip names that start with a dot, and a check's do not. */
function toRegExp(glob: string, nocase: boolean, dot = false): RegExp | undefined {
  const options = { dot, nocase, windows: false, nonegate: true, noextglob: true, strictBrackets: true }
  // Brackets such as those of `app/(auth)` are part of a name.
  const escaped = glob.replace(/[()|+"]/g, '\\$&').replace(ROUTE_NAME, (name) => name.replace(/\W/g, '\\$&'))
  return orUndefined(() => picomatch.makeRe(escaped, { ...options, debug: true }))
}

export const shellWildcards = (path: string, nocase: boolean): RegExp | undefined =>
  isTame(path) ? toRegExp(path, nocase) : undefined

function compileGlob(source: string, { rules, home }: Omit<Place, 'cwd'>): Glob {
  const glob = source
    .replace(/^!/, '')
    .replace(/^~(?=$|[/\\])/, () => home)
    .replaceAll('\\', '/')
    .replace(/(?<=.)\/{2,}/g, '/')
    .replace(/^(?:\.\/+)+/, '')
    .replace(/^\.?$/, '**')
    .replace(/\/+$/, '/**')
  if (!isTame(glob)) throw refuse('glob-wildcards', source)
  const names = glob.split('/')
  if (names.includes('..')) throw refuse('glob-outside', source)
  const firstWild = names.findIndex((name) => /[*?{[]/.test(name))
  const fixed = names
    .slice(0, firstWild < 0 ? undefined : firstWild)
    .map((_, index) => names.slice(0, index + 1).join('/'))
  // A last name with no wildcard may be a folder, as in `**/generated`, and then covers all that is in it.
  const pattern = toRegExp(/[*?][^/]*$/.test(glob) ? glob : `${glob}/**`, rules.ignoresCase, true)
  if (!pattern) throw refuse('glob', source)
  return { pattern, fixed, isLiteral: firstWild < 0, isAbsolute: rules.isAbsolute(glob) }
}

function isHit({ pattern, fixed, isLiteral }: Glob, target: Target, nocase: boolean): boolean {
  const { path, tree, wildcards } = target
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
export function compileGlobs(sources: readonly string[], machine: Omit<Place, 'cwd'>): Globs | undefined {
  const [wanted, exceptions]: [Glob[], Glob[]] = [[], []]
  for (const source of sources)
    (source.startsWith('!') ? exceptions : wanted).push(compileGlob(source, machine))
  if (sources.length === 0) return undefined
  if (wanted.length === 0) throw refuse('only-exceptions', sources.join(' '))
  return (relative, absolute) => {
    const targets = ({ isAbsolute }: Glob): readonly Target[] => (isAbsolute ? [absolute] : relative)
    return (
      wanted.some((glob) => targets(glob).some((target) => isHit(glob, target, machine.rules.ignoresCase))) &&
      !exceptions.some((glob) => targets(glob).some(({ path }) => glob.pattern.test(path)))
    )
  }
}
