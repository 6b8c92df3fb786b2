import { plainCommands } from '../shell/bash.ts'
import { gitArguments } from '../shell/file-commands.ts'
import { programName } from '../shell/shell.ts'
import type { Run } from '../shell/shell.ts'
import { refuse } from '../limits.ts'

export interface CommandPattern {
  program: string
  words: string[]
}

/** In these, `-rf` is `-r -f`. Many other programs have long options with one dash, such as `find -name`. */
const JOINS_FLAGS = new Set(['git', 'rm', 'cp', 'mv'])
/** In these, `run test` is the same as `test`. */
const SCRIPT_RUNNERS = new Set(['npm', 'pnpm', 'yarn'])
/** Git's subcommands whose arguments may be another subcommand's name: as a verb, a message, a branch or a search. */
const TAKES_ANY_WORD = new Set(
  'stash remote worktree submodule notes config help log show grep cat-file commit tag branch checkout switch'.split(
    ' ',
  ),
)

const patternOf = ([program = '', ...words]: string[]): CommandPattern => ({
  program: programName(program),
  words,
})

export function compileCommand(source: string): CommandPattern {
  const [only, ...more] = plainCommands(source) ?? []
  // Variables are not matched, so `HUSKY=0 git commit` would match every commit.
  if (!only?.words[0] || only.words[0].startsWith('-') || only.setsVariable || more.length > 0)
    throw refuse('command', source)
  return patternOf(only.words)
}

/** The commands of `pnpm lint && pnpm test`, all of which must run. A `cd` need not: the agent may be there already. */
export function compileRun(source: string): CommandPattern[] {
  const patterns = (plainCommands(source) ?? [])
    .map(({ words }) => patternOf(words))
    .filter(({ program }) => program !== 'cd')
  if (patterns.length === 0) throw refuse('run', source)
  return patterns.map(({ program, words }) => {
    const namesScript = SCRIPT_RUNNERS.has(program) && words[0] === 'run' && words.length > 1
    return { program, words: namesScript ? words.slice(1) : words }
  })
}

const isShortFlags = (word: string): boolean => /^-[a-z]+$/i.test(word)

/** Whether each letter of `-rf` is given, joined or apart. Nothing after `--` is a flag. */
function hasFlags(args: readonly string[], flags: string): boolean {
  const end = args.indexOf('--')
  const given = (end < 0 ? args : args.slice(0, end)).filter(isShortFlags).join('')
  return flags.split('').every((letter) => given.includes(letter))
}

/** `git push` is not `git stash push` or `git log --grep push`. */
function isOtherSubcommand([first = '']: readonly string[], { program, args }: Run): boolean {
  if (program !== 'git' || !/^\w/.test(first)) return false
  const [subcommand = ''] = gitArguments(args).operands
  return subcommand !== first && TAKES_ANY_WORD.has(subcommand)
}

/** `--flag` is also found in `--flag=value`. */
function isWord(arg: string, word: string, ignoresCase: boolean): boolean {
  if (ignoresCase) return arg.toLowerCase() === word.toLowerCase()
  return arg === word || (word.startsWith('--') && arg.startsWith(`${word}=`))
}

/** The pattern's words must be among the arguments, in order. */
export function isRunOf({ program, words }: CommandPattern, run: Run): boolean {
  if (run.program !== program) return false
  const { args, ignoresCase } = run
  let next = 0
  for (const word of words) {
    if (JOINS_FLAGS.has(program) && !ignoresCase && isShortFlags(word)) {
      if (!hasFlags(args.slice(next), word)) return false
    } else {
      next = args.findIndex((arg, index) => index >= next && isWord(arg, word, ignoresCase)) + 1
      if (next === 0) return false
    }
  }
  return !isOtherSubcommand(words, run)
}
