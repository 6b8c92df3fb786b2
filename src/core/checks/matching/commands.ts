import type { RE2JS } from 're2js'
import { refuse } from '../limits.ts'
import { plainCommands } from '../shell/bash.ts'
import { FILE_COMMANDS, GIT_OPTIONS, gitArguments } from '../shell/file-commands.ts'
import { UNKNOWN, byName, option, programName, readArguments } from '../shell/shell.ts'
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
const OWN_COMMAND = /^(?:ci|i|t|tst|install|add|remove|update|publish|pack|version|link|audit|init|deploy)$/
/** These take several targets, as in `make clean test`, and have no subcommand. */
const TAKES_TARGETS = /^(?:g?make|ninja|just|task|rake|mvnw?|gradlew?|sbt)$/
/** The subcommands that have subcommands of their own. */
const GROUP =
  /^(?:docker (?:compose|container|image|volume|network|system)|git (?:stash|remote|worktree|submodule)|uv pip|(?:gh|aws) .+)$/

/** By program, the options before its subcommand that take a value. So `pnpm -r build test` is no `pnpm test`. */
const VALUED = byName({
  git: GIT_OPTIONS,
  npm: '-w -C --workspace --prefix --loglevel --registry --cache --userconfig --omit --include --tag',
  pnpm: '-F -C --filter --filter-prod --dir --prefix --loglevel --registry --reporter --workspace-concurrency',
  yarn: '--cwd --registry --mutex --network-timeout --cache-folder',
  cargo: '-Z -C --config --color',
  docker: '-H -c -l --host --context --config --log-level --tlscacert --tlscert --tlskey',
})
/** In any other program, a word after a flag may be its value, unless it is one of these. */
const NEVER_A_VALUE = /^(?:run|exec|help|add|install)$/

const isFlag = (word: string): boolean => /^[-+]./.test(word)

/** `--flag=value` becomes `--flag value`. */
const apart = (words: readonly string[]): string[] =>
  words.flatMap((word) => /^(--[^=\s]+)=([^]*)$/.exec(word)?.slice(1) ?? word)

/** Where `verb` stands as the first operand, or -1. With no `verb`, where any does. */
function verbAt(args: readonly string[], valued: string | undefined, verb?: string): number {
  for (const [at, arg] of args.entries()) {
    const flag = args[at - 1] ?? ''
    if (isFlag(arg) || valued?.split(' ').includes(flag)) continue
    if (arg === (verb ?? arg)) return at
    if (valued || !/^-(?!-no-)[^=]+$/.test(flag) || NEVER_A_VALUE.test(arg)) break
  }
  return -1
}

/** The arguments of a script runner, with `t` spelled out, and no `run` or `workspace web` before a script's name. */
function withoutRun(program: string, given: readonly string[]): string[] {
  const args = given.slice(given[0] === 'workspace' && given.length > 2 ? 2 : 0)
  const at = verbAt(args, VALUED.get(program))
  const [verb = '', ...rest] = at < 0 ? [] : args.slice(at)
  if (/^(?:t|tst)$/.test(verb) && program !== 'yarn') return args.with(at, 'test')
  const script = /^run(?:-script)?$/.test(verb) && rest[verbAt(rest, VALUED.get(program))]
  return script && !OWN_COMMAND.test(script) ? args.toSpliced(at, 1) : args
}

function patternOf([name = '', ...given]: string[]): CommandPattern {
  const program = programName(name)
  const namesScript = SCRIPT_RUNNERS.has(program) && /^(?:run|run-script|t|tst)$/.test(given[0] ?? '')
  const words = apart(namesScript ? withoutRun(program, given) : given)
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
    const at = verbAt(rest, index === 0 ? VALUED.get(program) : undefined, verb)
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
    (SCRIPT_RUNNERS.has(program) && hasWords(pattern, withoutRun(program, args)))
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
