import { forEachChild, parse } from 'unbash'
import type { Assignment, Command, Redirection, SyntaxNode, Word, WordPart } from 'unbash'
import { MAX_TEXT_CHARS } from '../../timeline/action.ts'
import { runCommand } from './programs.ts'
import { UNKNOWN, change, isSpent, moveTo, subshell, writeTo } from './shell.ts'
import type { Shell } from './shell.ts'

/** A `for` loop is followed for this many of its words. */
const MAX_ROUNDS = 20
/** A variable that grows past this is taken as unknown, so that `a=$a$a` in a loop stays small. */
const MAX_VALUE_CHARS = 4096

function variable(shell: Shell, name: string): string {
  if (name === 'PWD') return shell.cwd ?? UNKNOWN
  if (/^[1-9]$/.test(name)) return shell.positional?.[Number(name) - 1] ?? UNKNOWN
  return shell.variables.get(name) ?? (name === 'HOME' ? shell.home : UNKNOWN)
}

function assign(shell: Shell, name: string, value: string): void {
  shell.variables = new Map(shell.variables).set(name, value.length > MAX_VALUE_CHARS ? UNKNOWN : value)
}

function partValue(shell: Shell, part: WordPart): string {
  switch (part.type) {
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.map((inner) => partValue(shell, inner)).join('')
    case 'SimpleExpansion':
      return variable(shell, part.text.slice(1))
    case 'ParameterExpansion':
      return part.operation || part.prefix || part.index ? UNKNOWN : variable(shell, part.parameter)
    case 'CommandExpansion': {
      // Agents write a commit message as `"$(cat <<'EOF' … EOF)"`.
      const [only, ...more] = part.script?.commands.map(({ command }) => command) ?? []
      if (only?.type !== 'Command' || !only.name || more.length > 0) return UNKNOWN
      const words = [only.name, ...only.args].flatMap((word) => wordsOf(shell, word))
      if (words[0] === 'pwd') return variable(shell, 'PWD')
      return outputOf(words, inputOf(shell, only.redirects))?.trimEnd() ?? UNKNOWN
    }
    case 'ArithmeticExpansion':
    case 'ProcessSubstitution':
      return UNKNOWN
    case 'BraceExpansion':
    case 'ExtendedGlob':
      return part.text
    default:
      return part.value
  }
}

const valueOf = (shell: Shell, word: Word): string =>
  word.parts?.map((part) => partValue(shell, part)).join('') ?? word.value

const assigned = (shell: Shell, { value, append }: Assignment): string =>
  value.type === 'Word' && !append ? valueOf(shell, value) : UNKNOWN

/** An unquoted variable is split at its spaces, and `a.{js,ts}` is two words. */
function wordsOf(shell: Shell, word: Word | Assignment): string[] {
  if (word.type === 'Assignment') return [`${word.name}=${assigned(shell, word)}`]
  if (shell.positional && /^"?\$(?:@|\{@\})"?$/.test(word.text)) return [...shell.positional]
  const value = valueOf(shell, word)
  if (/^\$\{?\w+\}?$/.test(word.text)) return value.split(/\s+/).filter(Boolean)
  const braces = word.parts?.find((part) => part.type === 'BraceExpansion')?.text ?? ''
  if (!/^\{[^{}]{1,500}\}$/.test(braces)) return [value]
  return braces
    .slice(1, -1)
    .split(',')
    .map((choice) => value.replace(braces, () => choice))
}

const withEscapes = (text: string): string => text.replaceAll('\\n', '\n').replaceAll('\\t', '\t')

function inputOf(shell: Shell, redirects: readonly Redirection[]): string | undefined {
  const from = redirects.findLast(({ type }) => type !== 'Redirect')
  if (from?.type === 'HereDoc') return from.body.text
  return from?.target && valueOf(shell, from.target)
}

/** `printf` uses its format again until the values run out. */
function printed([format = '', ...values]: readonly string[]): string {
  const template = withEscapes(format)
  let [text, used] = ['', 0]
  do text += template.replace(/%%|%[-\d.]*[a-z]/g, (slot) => (slot === '%%' ? '%' : (values[used++] ?? '')))
  while (used > 0 && used < values.length && text.length < MAX_TEXT_CHARS)
  return text
}

/** What a command prints, for the few whose output is in the command itself. */
function outputOf([program, ...args]: readonly string[], input: string | undefined): string | undefined {
  if (program === 'cat') return args.every((arg) => arg === '-') ? input : undefined
  if (program === 'printf') return printed(args[0] === '--' ? args.slice(1) : args)
  if (program !== 'echo') return undefined
  const flags = /^-[neE]+$/.test(args[0] ?? '') ? args.shift() : ''
  return `${flags?.includes('e') ? withEscapes(args.join(' ')) : args.join(' ')}\n`
}

function redirect(shell: Shell, redirects: readonly Redirection[], output?: string): void {
  for (const each of redirects) {
    if (each.type !== 'Redirect' || !each.target) continue
    const target = valueOf(shell, each.target)
    if (each.operator === '<') change(shell, target, { kind: 'read' })
    if (!each.operator.includes('>')) continue
    if (each.operator === '>&' && /^(?:\d+-?|-)$/.test(target)) continue
    const isOutput = each.descriptor?.type !== 'FileDescriptor' || each.descriptor.value === 1
    writeTo(shell, target, isOutput ? output : undefined, each.operator.endsWith('>>'))
  }
}

/** The builtins that change the shell's own state. */
function runBuiltin(shell: Shell, [program, ...args]: readonly string[]): void {
  if (program === 'shift') shell.positional = shell.positional?.slice(Number(args[0] ?? 1))
  if (program !== 'cd' && program !== 'pushd' && program !== 'popd') return
  const [target = '~'] = args.filter((arg) => !/^-[-LP]$/.test(arg))
  const previous = variable(shell, 'OLDPWD')
  assign(shell, 'OLDPWD', variable(shell, 'PWD'))
  moveTo(shell, program, target === '-' ? previous : target)
}

/** Follows a script in the order in which it would run. Every branch is taken. Returns what is printed, if that is known. */
function visit(node: SyntaxNode, shell: Shell, piped?: string): string | undefined {
  shell.tick()
  if (isSpent(shell)) return undefined
  if (node.type === 'Redirected') redirect(shell, node.redirects)
  if (node.type === 'Function') shell.functions = new Map(shell.functions).set(node.name.value, node.body)
  else if (node.type === 'Pipeline') {
    let output: string | undefined
    for (const part of node.commands)
      output = visit(part, node.commands.length > 1 ? subshell(shell) : shell, output)
  } else if (node.type === 'For') {
    for (const word of node.wordlist ?? []) visit(word, shell)
    const values = node.wordlist?.flatMap((word) => wordsOf(shell, word)) ?? [UNKNOWN]
    for (const value of values.slice(0, MAX_ROUNDS)) {
      assign(shell, node.name.value, value)
      visit(node.body, shell)
    }
  } else {
    const isApart = ['Subshell', 'CommandExpansion', 'ProcessSubstitution'].includes(node.type)
    const inner = isApart ? subshell(shell) : shell
    // For a command, these are the substitutions in its words, which run first.
    forEachChild(node, (child) => void visit(child, inner))
  }
  return node.type === 'Command' ? run(node, shell, piped) : undefined
}

function run(node: Command, shell: Shell, piped: string | undefined): string | undefined {
  const words = (node.name ? [node.name, ...node.args] : []).flatMap((word) => wordsOf(shell, word))
  for (const each of node.name ? node.args : node.prefix)
    if (each.type === 'Assignment') assign(shell, each.name, assigned(shell, each))
  const input = inputOf(shell, node.redirects) ?? piped
  const output = outputOf(words, input)
  redirect(shell, node.redirects, output)
  const body = shell.functions?.get(words[0] ?? '')
  if (body) {
    const inner = { ...subshell(shell), positional: words.slice(1) }
    visit(body, inner)
    // A `cd` in a function also moves its caller.
    shell.cwd = inner.cwd
  } else runCommand(shell, words, input)
  runBuiltin(shell, words)
  return output
}

export function readBash(source: string, shell: Shell): void {
  visit(parse(source.replaceAll('\r\n', '\n')), { ...shell, functions: new Map() })
}

/**
 * The words of each command in `a b && c d`. There are none for anything else, such as a pipe or a substitution.
 * With `mayAssign`, a command may start as `CI=1 npm test` does, and that is left out.
 */
export function plainCommands(source: string, mayAssign: boolean): string[][] {
  const script = parse(source)
  const nodes = script.commands.flatMap(({ command }) =>
    command.type === 'AndOr' && !command.operators.includes('||') ? [...command.commands] : [command],
  )
  const commands: string[][] = []
  for (const node of nodes) {
    if (node.type !== 'Command' || !node.name || node.redirects.length > 0) return []
    const words = [node.name, ...node.args]
    const isExpanded = words.some(({ text }) => /[$`]/.test(text.replace(/'[^']*'/g, '')))
    if (isExpanded || (node.prefix.length > 0 && !mayAssign)) return []
    commands.push(words.map((word) => (word.type === 'Word' ? word.value : word.text)))
  }
  return script.errors?.length ? [] : commands
}
