import { plainCommands } from '../shell/bash.ts'
import { programName } from '../shell/shell.ts'
import type { Run } from '../shell/shell.ts'
import { refuse } from './refusal.ts'

export interface CommandPattern {
  program: string
  words: string[]
}

const patternOf = ([program = '', ...words]: string[]): CommandPattern => ({
  program: programName(program),
  words,
})

export function compileCommand(source: string): CommandPattern {
  const [only, ...more] = plainCommands(source) ?? []
  if (!only?.[0] || only[0].startsWith('-') || more.length > 0) throw refuse('command', source)
  return patternOf(only)
}

/** The commands of `pnpm lint && pnpm test`, all of which must run. */
export function compileRun(source: string): CommandPattern[] {
  const commands = plainCommands(source)
  if (!commands) throw refuse('run', source)
  return commands.map(patternOf)
}

/** The pattern's words must be among the arguments, in order. `--flag` is also found in `--flag=value`. */
export function isRunOf({ program, words }: CommandPattern, run: Run): boolean {
  if (run.program !== program) return false
  let found = 0
  for (const arg of run.args) {
    const word = words[found]
    if (word === undefined) break
    if (arg === word || (word.startsWith('--') && arg.startsWith(`${word}=`))) found++
  }
  return found === words.length
}
