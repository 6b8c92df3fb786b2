import { FILE_COMMANDS } from './file-commands.ts'
import { option, readArguments } from './options.ts'
import { UNKNOWN, change, isSpent, locate, programName, subshell } from './shell.ts'
import type { Shell } from './shell.ts'
import { WRAPPERS } from './wrappers.ts'
import type { Wrapper } from './wrappers.ts'

const SHELLS = new Set(['bash', 'sh', 'zsh', 'dash', 'ksh'])
const ASSIGNMENT = /^\w+=/

function runWrapped(shell: Shell, wrapper: Wrapper, args: string[], input: string | undefined): void {
  const parsed = readArguments(args, wrapper.valued, true)
  const given = (names = ''): string | undefined => option(parsed, ...names.split(' '))
  if (given(wrapper.idle) !== undefined) return
  const inner = subshell(shell)
  inner.cwd = locate(shell, given(wrapper.folder) ?? '.')
  inner.managed ||= wrapper.managed ?? false
  const script = given(wrapper.script)
  if (script !== undefined) return shell.read('bash', script, inner)
  const words = parsed.operands.slice(wrapper.skip)
  const start = words.findIndex((word) => !ASSIGNMENT.test(word))
  if (start >= 0) runCommand(inner, words.slice(start), input)
}

/** With no script and no `-c`, a shell runs its input, so that here-document is no longer only text. */
function runShell(shell: Shell, args: string[], input: string | undefined): void {
  const parsed = readArguments(args, '-o -O --rcfile --init-file', true)
  const [first] = parsed.operands
  const script = parsed.options.has('-c') ? first : first === undefined ? input : undefined
  if (script !== undefined && !parsed.options.has('-n')) shell.read('bash', script, subshell(shell))
}

/** What `find` finds is taken to be `<start>/<name>`. */
function runFind(shell: Shell, args: string[]): void {
  const end = args.findIndex((arg) => /^[-(!]/.test(arg))
  const named = args.findIndex(
    (arg, index) => /^-i?name$/.test(arg) && !/^(?:!|-not)$/.test(args[index - 1] ?? ''),
  )
  const found = (end > 0 ? args.slice(0, end) : ['.']).map(
    (start) => `${start}/${named < 0 ? UNKNOWN : args[named + 1]}`,
  )
  if (args.includes('-delete')) for (const path of found) change(shell, path)
  const exec = args.findIndex((arg) => /^-(?:exec|ok)(?:dir)?$/.test(arg))
  if (exec < 0) return
  const stop = args.findIndex((arg, index) => index > exec && (arg === ';' || arg === '+'))
  const words = args.slice(exec + 1, stop < 0 ? undefined : stop)
  for (const path of found) {
    if (isSpent(shell)) return
    runCommand(
      subshell(shell),
      words.map((word) => (word === '{}' ? path : word)),
    )
  }
}

/** Runs what follows a flag such as `cmd /c`. Windows joins those words into one line. */
function runRest(shell: Shell, args: string[], flag: RegExp): void {
  const at = args.findIndex((arg) => flag.test(arg))
  if (at >= 0) shell.read('powershell', args.slice(at + 1).join(' '), subshell(shell))
}

/** Notes that a program runs, and returns its name. */
export function noteRun(shell: Shell, [word = '', ...args]: readonly string[]): string {
  const program = programName(word)
  shell.effects.push({ kind: 'run', program, args, cwd: shell.cwd, managed: shell.managed })
  return program
}

/** Notes one simple command, the files that it changes, and the commands that it starts in turn. */
export function runCommand(shell: Shell, words: readonly string[], input?: string): void {
  shell.tick()
  if (words.length === 0 || isSpent(shell)) return
  const program = noteRun(shell, words)
  const args = words.slice(1)
  const [wrapper, withVerb] = [WRAPPERS.get(program), WRAPPERS.get(`${program} ${args[0]}`)]
  if (wrapper) runWrapped(shell, wrapper, args, input)
  else if (withVerb) runWrapped(shell, withVerb, args.slice(1), input)
  else if (SHELLS.has(program)) runShell(shell, args, input)
  else if (program === 'eval') shell.read('bash', args.join(' '), subshell(shell))
  else if (program === 'find') runFind(shell, args)
  else if (program === 'cmd') runRest(shell, args, /^\/{1,2}c$/i)
  else if (program === 'pwsh' || program === 'powershell') runRest(shell, args, /^-c(?:ommand)?$/i)
  else if (/^(?:python[\d.]*|py)$/.test(program) && args[0] === '-m')
    runCommand(subshell(shell), args.slice(1))
  else FILE_COMMANDS.get(program)?.(shell, args, input)
}
