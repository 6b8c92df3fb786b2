import { copyTo } from './file-commands.ts'
import { runCommand } from './programs.ts'
import { UNKNOWN, change, isSpent, moveTo, writeTo } from './shell.ts'
import type { Shell } from './shell.ts'

// With no library that parses PowerShell, this only splits a script into commands and words. It keeps strings,
// here-strings and comments apart from code. It follows no variable, function, splatting or `$(…)` inside a string.

/** An unclosed string or comment runs to the end, so that its text is never read as code. */
const TOKEN = new RegExp(
  [
    /(?<skip>[^\S\n]+|`\r?\n|<#[^]*?(?:#>|$)|#.*|[\d*]?>&\d)/,
    /(?<here>@'\r?\n[^]*?(?:\n'@|$)|@"\r?\n[^]*?(?:\n"@|$))/,
    /(?<redirect>[\d*]?>>?)/,
    /(?<end>&&|\|\||[$@]?\(|@?\{|[;|&\n)}])/,
    /(?<comma>,)/,
    /(?<word>(?:'(?:[^']|'')*'?|"(?:[^"`]|`[^]?|"")*"?|`[^]?|\$\{[^}]*\}?|[^\s'"`;|&(){}>,])+)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gy',
)

const PIECE = /'((?:[^']|'')*)'?|"((?:[^"`]|`[^]?|"")*)"?|((?:`[^]?|[^'"`])+)/g

function unquote(word: string): string {
  const expand = (text: string): string =>
    text.replace(/`([^]?)|\$\{?[\w:]+\}?/g, (whole, escaped?: string) =>
      escaped === undefined ? (/^\$pwd$/i.test(whole) ? '.' : UNKNOWN) : escaped === 'n' ? '\n' : escaped,
    )
  return word.replace(PIECE, (_, single?: string, double?: string, bare?: string) =>
    single === undefined ? expand(double?.replaceAll('""', '"') ?? bare ?? '') : single.replaceAll("''", "'"),
  )
}

/** Each cmdlet with its aliases, and the parameters that it takes by position, if those are not just `path`. */
const CMDLETS = [
  ['set-location cd sl chdir'],
  ['push-location pushd'],
  ['pop-location popd'],
  ['remove-item rm ri del erase rd rmdir'],
  ['move-item mv mi move', 'path destination'],
  ['copy-item cp cpi copy', 'path destination'],
  ['rename-item ren rni'],
  ['set-content', 'path value'],
  ['add-content ac', 'path value'],
  ['clear-content clc'],
  ['new-item ni'],
  ['out-file'],
  ['tee-object tee'],
  ['get-content cat gc type'],
  ['select-string sls', 'pattern path'],
].map(([names = '', positions = 'path']) => ({ names: names.split(' '), positions: positions.split(' ') }))
const SWITCH =
  /^(?:r|rec\w*|fo|force|raw|simplematch|casesensitive|append|whatif|nonewline|passthru|noclobber|verbose|confirm.*)$/

/** A list such as `a, b` is one argument. */
type Argument = string[]

function parametersOf(positions: readonly string[], args: readonly Argument[]): Map<string, Argument> {
  const named = new Map<string, Argument>()
  const positional: Argument[] = []
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? []
    const name = /^-(?:(?:literal|file)(?=path$))?([a-z].*)/i.exec(arg[0] ?? '')?.[1]?.toLowerCase()
    if (name === undefined) positional.push(arg)
    else named.set(name, SWITCH.test(name) ? [] : (args[++index] ?? []))
  }
  for (const name of positions) if (!named.has(name)) named.set(name, positional.shift() ?? [])
  return named
}

function runCmdlet(shell: Shell, name: string, given: Map<string, Argument>, piped?: string): void {
  const slashed = (key: string): string[] => given.get(key)?.map((path) => path.replaceAll('\\', '/')) ?? []
  const [files, [target]] = [slashed('path'), slashed('destination')]
  if (given.has('whatif')) return
  if (name === 'set-location') return moveTo(shell, 'cd', files[0] ?? '~')
  if (name === 'push-location') return moveTo(shell, 'pushd', files[0] ?? '.')
  if (name === 'pop-location') return moveTo(shell, 'popd', '')
  if (name === 'get-content' || name === 'select-string')
    return files.forEach((file) => change(shell, file, { kind: 'read' }))
  if (target !== undefined) copyTo(shell, files, target)
  if (name === 'copy-item') return
  const text = given.get('value')?.join('\n') || piped
  const tree = /^(?:move|rename)/.test(name) || [...given.keys()].some((key) => /^r(?:ec|$)/.test(key))
  for (const file of files)
    if (tree) change(shell, file, { tree })
    else writeTo(shell, file, text, name === 'add-content' || given.has('append'))
}

interface Statement {
  args: Argument[]
  /** It starts with a string or a variable and no `&`, so it is a value and runs nothing. */
  isValue: boolean
  redirects: { operator: string; target: string }[]
}

/** Returns what the statement prints, if that is known. */
function run(shell: Shell, { args, isValue, redirects }: Statement, input?: string): string | undefined {
  const [word = '', ...rest] = args.flat()
  const typed = word.toLowerCase()
  const text = isValue ? word : typed === 'echo' || typed === 'write-output' ? rest.join('\n') : undefined
  for (const { operator, target } of redirects)
    writeTo(shell, target.replaceAll('\\', '/'), text, operator.endsWith('>>'))
  const { names: [name] = [], positions = [] } = CMDLETS.find(({ names }) => names.includes(typed)) ?? {}
  if (isValue) return text
  if (name) {
    const { cwd, managed } = shell
    // A check may name the cmdlet, or the alias that was typed.
    for (const program of new Set([typed, name]))
      shell.effects.push({ kind: 'run', program, args: rest, input, cwd, managed, ignoresCase: true })
    runCmdlet(shell, name, parametersOf(positions, args.slice(1)), input)
  } else runCommand(shell, args.flat(), input)
  return text
}

export function readPowerShell(source: string, shell: Shell): void {
  const empty = (): Statement => ({ args: [], isValue: false, redirects: [] })
  let statement = empty()
  let piped: string | undefined
  let previous = ''
  for (const { 0: token, groups = {} } of `${source}\n`.matchAll(TOKEN)) {
    if (isSpent(shell)) return
    if (groups['skip']) continue
    if (groups['end']) {
      const output = run(shell, statement, piped)
      piped = token === '|' ? output : undefined
      statement = empty()
    } else if (groups['word'] || groups['here']) {
      const { args } = statement
      const value = groups['here'] ? token.replace(/^@.\r?\n|\r?\n.@$/g, '') : unquote(token)
      if (/^[\d*]?>>?$/.test(previous)) statement.redirects.push({ operator: previous, target: value })
      else if (previous === ',') args.at(-1)?.push(value)
      // In `$out = npm install`, the command starts after the sign.
      else if (token === '=' && statement.isValue && args.length === 1) statement = empty()
      else {
        if (args.length === 0) statement.isValue = /^['"$@]/.test(token) && previous !== '&'
        args.push([value])
      }
    }
    previous = token
  }
}
