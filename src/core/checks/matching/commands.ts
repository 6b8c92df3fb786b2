import type { RE2JS } from 're2js'
import { refuse } from '../limits.ts'
import { plainCommands } from '../shell/bash.ts'
import { FILE_COMMANDS, gitArguments } from '../shell/file-commands.ts'
import { UNKNOWN, option, programName, readArguments } from '../shell/shell.ts'
import type { Run } from '../shell/shell.ts'

export interface CommandPattern {
  program: string
  words: string[]
  /** How many of the words are subcommands, which must be the first operands. */
  verbs: number
}

/** In these, `-rf` is `-r -f`. Many other programs have long options with one dash, such as `find -name`. */
const JOINS_FLAGS = new Set(['git', 'rm', 'cp', 'mv'])
/** In these, `run test` is the same as `test`, unless the script is named like one of their own commands. */
const SCRIPT_RUNNERS = new Set(['npm', 'pnpm', 'yarn'])
const OWN_COMMAND = /^(?:ci|i|install|add|remove|update|publish|pack|version|link|audit|init|deploy)$/
/** These take several targets, as in `make clean test`, and have no subcommand. */
const TAKES_TARGETS = /^(?:g?make|ninja|just|task|rake|mvnw?|gradlew?|sbt)$/
/** The subcommands that have subcommands of their own. */
const GROUP =
  /^(?:docker (?:compose|container|image|volume|network|system)|git (?:stash|remote|worktree|submodule)|uv pip|(?:gh|aws) .+)$/

/** After a flag, these are taken for the subcommand: `pnpm -w add test` is no `pnpm test`. */
const NEVER_A_VALUE = /^(?:run|exec|help|add|install)$/

const isFlag = (word: string): boolean => /^[-+]./.test(word)

/** `--flag=value` becomes `--flag value`. */
const apart = (words: readonly string[]): string[] =>
  words.flatMap((word) => /^(--[^=\s]+)=([^]*)$/.exec(word)?.slice(1) ?? word)

/** Where `verb` stands as the first operand, or -1. Any word after a flag may be that flag's value. */
function verbAt(args: readonly string[], verb: string): number {
  for (const [at, arg] of args.entries()) {
    if (arg === verb) return at
    const mayBeValue = /^-(?!-no-)[^=]+$/.test(args[at - 1] ?? '') && !NEVER_A_VALUE.test(arg)
    if (!isFlag(arg) && !mayBeValue) break
  }
  return -1
}

/** The arguments of a script runner, without the `run` or the `workspace web` before a script's name. */
function withoutRun(given: readonly string[]): string[] {
  const args = given.slice(given[0] === 'workspace' && given.length > 2 ? 2 : 0)
  const at = verbAt(args, 'run')
  const script = at < 0 ? undefined : args.slice(at + 1).find((arg) => !isFlag(arg))
  return script && !OWN_COMMAND.test(script) ? args.toSpliced(at, 1) : args
}

function patternOf([name = '', ...given]: string[]): CommandPattern {
  const program = programName(name)
  const words = apart(SCRIPT_RUNNERS.has(program) && given[0] === 'run' ? withoutRun(given) : given)
  const hasVerbs = program === 'git' || !(FILE_COMMANDS.has(program) || TAKES_TARGETS.test(program))
  const isVerb = (word = ''): boolean => hasVerbs && /^[a-z][\w:-]*$/i.test(word)
  const verbs = !isVerb(words[0]) ? 0 : GROUP.test(`${program} ${words[0]}`) && isVerb(words[1]) ? 2 : 1
  return { program, words, verbs }
}

/** Each `*` that is neither quoted nor escaped becomes a plain character. */
export const withoutWildcards = (source: string): string =>
  source.replace(/'[^']*'|"[^"]*"|\\.|\*/g, (part) => (part === '*' ? '\\*' : part))

export function compileCommand(source: string): CommandPattern {
  // Variables are not matched, so `HUSKY=0 git commit` would match every commit.
  const [only, ...more] = plainCommands(source, false)
  if (!only?.[0] || only[0].startsWith('-') || more.length > 0) throw refuse('command', source)
  if (withoutWildcards(source) !== source) throw refuse('command-wildcard', source)
  return patternOf(only)
}

/** The commands of `pnpm lint && pnpm test`, all of which must run. A `cd` need not: the agent may be there already. */
export function compileRun(source: string): CommandPattern[] {
  const patterns = plainCommands(source, true)
    .map(patternOf)
    .filter(({ program }) => program !== 'cd')
  if (patterns.length === 0) throw refuse('run', source)
  return patterns
}

const isShortFlags = (word: string): boolean => /^-[a-z]+$/i.test(word)

/** Whether each letter of `-rf` is given, joined or apart. Nothing after `--` is a flag. */
function hasFlags(args: readonly string[], flags: string): boolean {
  const end = args.indexOf('--')
  const given = (end < 0 ? args : args.slice(0, end)).filter(isShortFlags).join('')
  return flags.split('').every((letter) => given.includes(letter))
}

/** The pattern's subcommands must come first, and its other words must follow in order. */
function hasWords(pattern: CommandPattern, given: readonly string[], ignoresCase = false): boolean {
  const { program, words } = pattern
  const verbs = ignoresCase ? 0 : pattern.verbs
  let rest = given
  for (const [index, verb] of words.slice(0, verbs).entries()) {
    // Git's own options are known, so `git --paginate log push` is not taken for a push.
    if (program === 'git' && index === 0 && gitArguments(rest).operands[0] !== verb) return false
    const at = verbAt(rest, verb)
    if (at < 0) return false
    rest = rest.slice(at + 1)
  }
  const fold = (word: string): string => (ignoresCase ? word.toLowerCase() : word)
  const args = apart(rest).map(fold)
  const wanted = words.slice(verbs).map(fold)
  let next = 0
  for (const [index, word] of wanted.entries()) {
    if (JOINS_FLAGS.has(program) && !ignoresCase && isShortFlags(word)) {
      if (!hasFlags(args.slice(next), word)) return false
      continue
    }
    // `--context prod` is not `--context dev -n prod`. But `git push --force main` is `git push --force origin main`.
    const following = wanted[index + 1] ?? '-'
    const value = /^--./.test(word) && !following.startsWith('-') && !JOINS_FLAGS.has(program) && following
    next = args.findIndex((arg, at) => at >= next && arg === word && (!value || args[at + 1] === value)) + 1
    if (next === 0) return false
  }
  return true
}

const IDLE = /^--(?:help|dry-run(?:=(?!none$|false$).*)?)$/

export function isRunOf(pattern: CommandPattern, { program, args, ignoresCase }: Run): boolean {
  if (program !== pattern.program) return false
  if (args.some((arg) => IDLE.test(arg)) && !pattern.words.some((word) => IDLE.test(word))) return false
  return (
    hasWords(pattern, args, ignoresCase) ||
    (SCRIPT_RUNNERS.has(program) && hasWords(pattern, withoutRun(args)))
  )
}

/** Whether the arguments and input have `wanted`, and lack `unless`. A word that is not known may be the exception. */
export function isNarrowedTo({ args, input = '' }: Run, wanted?: RE2JS, unless?: RE2JS): boolean {
  const spaced = apart(args).join(' ')
  const joined = spaced.replace(/(?<=(?:^| )--[\w-]{1,60}) (?!-)/g, '=')
  const texts = [...new Set([args.join(' '), spaced, joined, input])]
  if (unless && texts.some((text) => text.includes(UNKNOWN) || unless.test(text))) return false
  return !wanted || texts.some((text) => wanted.test(text))
}

/** These leave a branch for one that the command does not name, or make a checkout that is not on disk yet. */
const LEAVES_BRANCH =
  /^(?:git (?:clone|worktree add|branch -[mM]|(?:switch|checkout) --detach)|gh pr checkout)\b/

/** The branch that a command moves to: '' if that is not known, undefined if it stays. `isFile` tells `git checkout a.ts` apart. */
export function branchAfter({ program, args }: Run, isFile: (word: string) => boolean): string | undefined {
  const words = program === 'git' ? gitArguments(args).operands : args
  if (LEAVES_BRANCH.test([program, ...words.slice(0, 2)].join(' '))) return ''
  const [verb, ...rest] = program === 'git' ? words : []
  if ((verb !== 'switch' && verb !== 'checkout') || rest.includes('--')) return undefined
  const creating = '-b -B -c -C --create --orphan'
  const parsed = readArguments(rest, creating)
  const [name, ...more] = parsed.operands
  const restores = verb === 'checkout' && (name === undefined || more.length > 0 || isFile(name))
  return option(parsed, creating) ?? (restores ? undefined : name)
}
