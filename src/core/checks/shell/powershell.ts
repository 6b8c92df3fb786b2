import { copyTo } from './file-commands.ts'
import { noteRun, runCommand } from './programs.ts'
import { UNKNOWN, change, isSpent, moveTo, readFiles } from './shell.ts'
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

/** Each cmdlet's parameters by position, and its aliases. */
const CMDLETS: Record<string, [positions: string[], aliases: string]> = {
  'set-location': [['path'], 'cd sl chdir'],
  'push-location': [['path'], 'pushd'],
  'pop-location': [[], 'popd'],
  'remove-item': [['path'], 'rm ri del erase rd rmdir'],
  'move-item': [['path', 'destination'], 'mv mi move'],
  'copy-item': [['path', 'destination'], 'cp cpi copy'],
  'rename-item': [['path', 'newname'], 'ren rni'],
  'set-content': [['path', 'value'], ''],
  'add-content': [['path', 'value'], 'ac'],
  'clear-content': [['path'], 'clc'],
  'new-item': [['path'], 'ni'],
  'out-file': [['path'], ''],
  'tee-object': [['path'], 'tee'],
  'get-content': [['path'], 'cat gc type'],
  'select-string': [['pattern', 'path'], 'sls'],
}
const NAMES = new Map(
  Object.entries(CMDLETS).flatMap(([name, [, aliases]]) =>
    [name, ...aliases.split(' ').filter(Boolean)].map((alias) => [alias, name] as const),
  ),
)
const SWITCH =
  /^(?:r|rec\w*|fo|force|raw|simplematch|casesensitive|append|whatif|nonewline|passthru|noclobber|verbose|confirm.*)$/

/** A list such as `a, b` is one argument. */
type Argument = string[]

function parametersOf(positions: readonly string[], args: readonly Argument[]): Map<string, Argument> {
  const named = new Map<string, Argument>()
  const positional: Argument[] = []
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? []
    const name = /^-([a-z].*)/i.exec(arg[0] ?? '')?.[1]?.toLowerCase()
    if (name === undefined) positional.push(arg)
    else
      named.set(
        name.replace(/^(?:literal|file)path$/, 'path'),
        SWITCH.test(name) ? [] : (args[++index] ?? []),
      )
  }
  for (const name of positions) if (!named.has(name)) named.set(name, positional.shift() ?? [])
  return named
}

function runCmdlet(shell: Shell, name: string, args: readonly Argument[], piped: string | undefined): void {
  const given = parametersOf(CMDLETS[name]?.[0] ?? [], args)
  const slashed = (key: string): string[] => given.get(key)?.map((path) => path.replaceAll('\\', '/')) ?? []
  const [files, [target]] = [slashed('path'), slashed('destination')]
  if (given.has('whatif')) return
  if (name === 'set-location') return moveTo(shell, 'cd', files[0] ?? '~')
  if (name === 'push-location') return moveTo(shell, 'pushd', files[0] ?? '.')
  if (name === 'pop-location') return moveTo(shell, 'popd', '')
  if (name === 'get-content' || name === 'select-string') return readFiles(shell, files)
  if (target !== undefined) copyTo(shell, files, target)
  if (name === 'copy-item') return
  const text = given.get('value')?.join('\n') || piped
  const how = name === 'add-content' || given.has('append') ? 'append' : 'replace'
  const tree = /^(?:move|rename)/.test(name) || [...given.keys()].some((key) => /^r(?:ec|$)/.test(key))
  for (const file of files)
    change(shell, file, { tree, content: text === undefined ? undefined : { how, text } })
}

interface Statement {
  args: Argument[]
  /** It starts with a string or a variable and no `&`, so it is a value and runs nothing. */
  isValue: boolean
  redirects: { operator: string; target: string }[]
}

/** Returns what the statement prints, if that is known. */
function run(
  shell: Shell,
  { args, isValue, redirects }: Statement,
  piped: string | undefined,
): string | undefined {
  const words = args.flat()
  const prints = /^(?:echo|write-output)$/i.test(words[0] ?? '')
  const text = isValue ? words[0] : prints ? words.slice(1).join('\n') : undefined
  for (const { operator, target } of redirects) {
    const how = operator.endsWith('>>') ? 'append' : 'replace'
    change(shell, target.replaceAll('\\', '/'), { content: text === undefined ? undefined : { how, text } })
  }
  const cmdlet = NAMES.get(words[0]?.toLowerCase() ?? '')
  if (isValue) return text
  if (cmdlet) {
    // A check may name the cmdlet, or the alias that was typed.
    for (const name of new Set([words[0]?.toLowerCase() ?? '', cmdlet]))
      noteRun(shell, [name, ...words.slice(1)], { input: piped, ignoresCase: true })
    runCmdlet(shell, cmdlet, args.slice(1), piped)
  } else runCommand(shell, words, piped)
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
