import type { SyntaxNode } from 'unbash'
import { baseName } from '../../base/paths.ts'
import type { PathRules } from '../../base/paths.ts'
import type { Content, Dialect } from '../../timeline/action.ts'
import type { Tick } from '../limits.ts'

/** Where a call is made. */
export interface Place {
  rules: PathRules
  cwd: string
  home: string
}

export interface Run {
  kind: 'run'
  program: string
  args: string[]
  /** Its here-document, or what is piped to it, if that is known. */
  input: string | undefined
  cwd: string | undefined
  /** Started through a project's runner, as in `uv run pytest`. A rule against bare `pytest` does not forbid that. */
  managed: boolean | undefined
  /** True for a PowerShell cmdlet, whose parameters may be written in any case. */
  ignoresCase?: boolean
}

export interface FileUse {
  kind: 'change' | 'read'
  /** Absolute. From a shell it may hold wildcards. */
  path: string
  /** Everything below the path goes too, as with `rm -r` and `mv`. */
  tree?: boolean | undefined
  /** The shell expands the wildcards in `path`. */
  wild?: boolean
  content?: Content | undefined
}

/** One thing that a call would do. */
export type Effect = Run | FileUse

/** Stands in a word for a part that is known only when the command runs, such as `$(date)`. */
export const UNKNOWN = '\0'

/** The state of a shell as its script is read. A subshell is a copy that shares only `effects`. */
export interface Shell extends Omit<Place, 'cwd'> {
  /** Undefined after a `cd` to an unknown place. */
  cwd: string | undefined
  /** The folders that `pushd` has left, the latest last. */
  pushed: readonly (string | undefined)[]
  variables: ReadonlyMap<string, string>
  functions?: ReadonlyMap<string, SyntaxNode>
  /** `$1`, `$2` and so on. Undefined outside a function. */
  positional?: readonly string[] | undefined
  managed?: boolean | undefined
  depth: number
  effects: Effect[]
  tick: Tick
  /** Reads a script in a subshell, as `bash -c` does. */
  read(dialect: Dialect, source: string, shell: Shell): void
}

/** Records what one program does. */
export type Reader = (shell: Shell, args: string[], input?: string) => void

/** A key may list several names, with commas. */
export const byName = <Value>(table: Record<string, Value>): Map<string, Value> =>
  new Map(Object.entries(table).flatMap(([names, value]) => names.split(', ').map((name) => [name, value])))

/** Commands that are nested deeper, or come later, are not seen. */
const MAX_DEPTH = 16
const MAX_EFFECTS = 2000

export const subshell = (shell: Shell): Shell => ({ ...shell, depth: shell.depth + 1 })

/** Whether a limit has been reached, so that reading must stop. */
export const isSpent = ({ depth, effects }: Shell): boolean =>
  depth > MAX_DEPTH || effects.length >= MAX_EFFECTS

/** The absolute path that a word names, if that can be known. */
export function locate({ rules, home, cwd }: Shell, word: string): string | undefined {
  if (word === '' || word.startsWith(UNKNOWN)) return undefined
  let path = word.replace(/^~(?=$|[/\\])/, () => home)
  // Git Bash writes C:\code as /c/code.
  if (rules.isAbsolute('C:/')) path = path.replace(/^\/([a-z])(?:\/|$)/i, '$1:/')
  return cwd === undefined && !rules.isAbsolute(path) ? undefined : rules.resolve(cwd ?? path, path)
}

/** `cd`, `pushd` and `popd`, in either dialect. */
export function moveTo(shell: Shell, how: 'cd' | 'pushd' | 'popd', word: string): void {
  const { cwd, pushed } = shell
  if (how === 'pushd') shell.pushed = [...pushed, cwd]
  if (how !== 'popd') shell.cwd = locate(shell, word)
  else if (pushed.length > 0) [shell.cwd, shell.pushed] = [pushed.at(-1), pushed.slice(0, -1)]
}

/** `/dev/shm` holds ordinary files, and may hold a workspace. */
const DEVICE = /^\/dev\/(?!shm\/)/

/** Records a change to, or another use of, the file that a word names. */
export function change(shell: Shell, word: string, rest: Partial<Omit<FileUse, 'path'>> = {}): void {
  const path = locate(shell, word)
  if (path === undefined || DEVICE.test(path) || isSpent(shell)) return
  shell.effects.push({ kind: 'change', path, wild: /[*?{[]/.test(word), ...rest })
}

export function writeTo(shell: Shell, word: string, text: string | undefined, appends: boolean): void {
  change(shell, word, { content: text === undefined ? text : { how: appends ? 'append' : 'replace', text } })
}

/** `/usr/bin/npm`, `NPM.cmd` and `npm@10` are all `npm`. */
export function programName(word: string): string {
  return baseName(word)
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat|ps1)$/, '')
    .replace(/(?<=.)@[^@]*$/, '')
}

export interface Arguments {
  /** Each option by its own name, so `-rf` gives `-r` and `-f`. One that takes no value has ''. */
  options: Map<string, string>
  operands: string[]
}

/**
 * Reads arguments as getopt does. `valued` names the options that take a value. With `untilOperand`, all
 * that follows the first operand is left alone, since it belongs to the command that a wrapper runs.
 */
export function readArguments(args: readonly string[], valued = '', untilOperand = false): Arguments {
  const takesValue = new Set(valued.split(' '))
  const options = new Map<string, string>()
  const operands: string[] = []
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? ''
    const isOption = arg.length > 1 && arg.startsWith('-')
    if (arg === '--') return { options, operands: operands.concat(args.slice(index + 1)) }
    if (!isOption && untilOperand) return { options, operands: args.slice(index) }
    if (!isOption) operands.push(arg)
    else if (arg.startsWith('--')) {
      const [name = '', ...value] = arg.split('=')
      options.set(name, value.length === 0 && takesValue.has(name) ? (args[++index] ?? '') : value.join('='))
    } else {
      for (let at = 1; at < arg.length; at++) {
        const name = `-${arg[at]}`
        options.set(name, takesValue.has(name) ? arg.slice(at + 1) || (args[++index] ?? '') : '')
        if (takesValue.has(name)) break
      }
    }
  }
  return { options, operands }
}

/** The value of the first option in `names` that was given. */
export const option = ({ options }: Arguments, names = ''): string | undefined =>
  options.get(names.split(' ').find((name) => options.has(name)) ?? '')

export const has = (parsed: Arguments, names = ''): boolean => option(parsed, names) !== undefined
