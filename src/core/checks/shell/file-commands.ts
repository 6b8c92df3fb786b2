import { filesOfPatch } from '../../agents/actions.ts'
import { baseName, change, locate, option, readArguments, readFiles } from './shell.ts'
import type { Arguments, Shell } from './shell.ts'

// The programs whose arguments say which files they change or read.

type Reader = (shell: Shell, args: string[], input: string | undefined) => void

const eachOperand =
  (valued = ''): Reader =>
  (shell, args) => {
    for (const word of readArguments(args, valued).operands) change(shell, word)
  }

const remove: Reader = (shell, args) => {
  const parsed = readArguments(args)
  const tree = option(parsed, '-r', '-R', '--recursive') !== undefined
  for (const word of parsed.operands) change(shell, word, { tree })
}

/**
 * The target may be a file or a folder, and the disk is not read. So both count, unless the command shows that
 * it is a folder, or its name has an extension, as in `cp .env .env.bak`.
 */
export function copyTo(shell: Shell, sources: readonly string[], target: string, isFolder = false): void {
  const mayBeFile = !isFolder && sources.length === 1 && !/(?:^|[/\\])\.{0,2}$/.test(target)
  if (mayBeFile) change(shell, target)
  if (mayBeFile && /.\.\w+$/.test(baseName(target))) return
  for (const source of sources) change(shell, `${target}/${baseName(source)}`)
}

const transfer =
  (moves: boolean): Reader =>
  (shell, args) => {
    const parsed = readArguments(args, '-t --target-directory -S')
    const folder = option(parsed, '-t', '--target-directory')
    const sources = folder === undefined ? parsed.operands.slice(0, -1) : parsed.operands
    if (moves) for (const source of sources) change(shell, source, { tree: true })
    copyTo(shell, sources, folder ?? parsed.operands.at(-1) ?? '', folder !== undefined)
  }

const tee: Reader = (shell, args, text) => {
  const parsed = readArguments(args)
  const how = option(parsed, '-a', '--append') === undefined ? 'replace' : 'append'
  for (const word of parsed.operands)
    change(shell, word, { content: text === undefined ? undefined : { how, text } })
}

/** A program that takes a script or a pattern, and then files. Unless an option gives the script, it is the first operand. */
function afterScript(parsed: Arguments, scriptOptions: string): string[] {
  return parsed.operands.slice(option(parsed, ...scriptOptions.split(' ')) === undefined ? 1 : 0)
}

/** `sed` and `perl` read their files, and with `-i` change them. */
const inPlace =
  (scriptOptions: string, otherValued: string): Reader =>
  (shell, args) => {
    // What follows `-i` in the same word is a backup suffix. On macOS an empty one is a word of its own.
    const words = args.filter(Boolean).map((arg) => arg.replace(/^(-[Enrsuzplaw0-7]*i).+/, '$1'))
    const parsed = readArguments(words, `${scriptOptions} ${otherValued}`)
    const files = afterScript(parsed, scriptOptions)
    if (option(parsed, '-i', '--in-place') === undefined) readFiles(shell, files)
    else for (const word of files) change(shell, word)
  }

const prints =
  (valued = ''): Reader =>
  (shell, args) =>
    readFiles(shell, readArguments(args, valued).operands)

const searches =
  (scriptOptions: string, otherValued: string): Reader =>
  (shell, args) => {
    const parsed = readArguments(args, `${scriptOptions} ${otherValued}`)
    // `rg --files` only lists names.
    if (!parsed.options.has('--files')) readFiles(shell, afterScript(parsed, scriptOptions))
  }

const GREP = '-A -B -C -m --include --exclude --exclude-dir'
const grep = searches('-e -f --regexp --file', GREP)
const awk = searches('-f', '-F -v')
const source: Reader = (shell, args) => readFiles(shell, args.slice(0, 1))

const applyPatch: Reader = (shell, [patch], input) => {
  for (const { path, content } of filesOfPatch(patch ?? input ?? ''))
    change(shell, path, { content, wild: false })
}

/** Git's own options, and then its subcommand as the first operand. */
export const gitArguments = (args: readonly string[]): Arguments =>
  readArguments(args, '-C -c --git-dir --work-tree --namespace', true)

const git: Reader = (shell, args) => {
  const parsed = gitArguments(args)
  const [verb, ...rest] = parsed.operands
  if (verb !== 'rm' && verb !== 'mv') return
  if (option(readArguments(rest), '--cached', '-n', '--dry-run') !== undefined) return
  const inside = { ...shell, cwd: locate(shell, option(parsed, '-C') ?? '.') }
  ;(verb === 'rm' ? remove : transfer(true))(inside, rest, undefined)
}

const dd: Reader = (shell, args) => {
  for (const arg of args) if (arg.startsWith('of=')) change(shell, arg.slice(3))
}

const sed = inPlace('-e -f --expression --file', '-l')

export const FILE_COMMANDS = new Map<string, Reader>([
  ['rm', remove],
  ['unlink', eachOperand()],
  ['rmdir', eachOperand()],
  ['touch', eachOperand('-d -r -t --date --reference')],
  ['truncate', eachOperand('-s -r --size --reference')],
  ['mv', transfer(true)],
  ['cp', transfer(false)],
  ['ln', transfer(false)],
  ['tee', tee],
  ['sed', sed],
  ['gsed', sed],
  ['perl', inPlace('-e -E', '-I -M -m')],
  ['git', git],
  ['dd', dd],
  ['apply_patch', applyPatch],
  ['applypatch', applyPatch],
  ...'cat tac nl head tail less more bat od xxd hexdump strings base64 cut'
    .split(' ')
    .map((name): [string, Reader] => [name, prints()]),
  ['sort', prints('-o --output')],
  ['diff', prints('-x --exclude')],
  ['grep', grep],
  ['egrep', grep],
  ['rg', searches('-e -f --regexp --file', `${GREP} -g --glob --iglob -t -T -r`)],
  ['awk', awk],
  ['gawk', awk],
  ['jq', searches('-f', '')],
  ['source', source],
  ['.', source],
])
