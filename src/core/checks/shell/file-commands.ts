// The programs whose arguments say which files they change or read.
import { filesOfPatch } from '../../agents/actions.ts'
import { baseName } from '../../base/paths.ts'
import { byName, change, has, locate, option, readArguments, writeTo } from './shell.ts'
import type { Arguments, FileUse, Reader, Shell } from './shell.ts'

/** Each operand is a file. If `script` names options and none is given, the first is a script or a pattern instead. */
const operands =
  (kind: FileUse['kind'], valued = '', script = ''): Reader =>
  (shell, args) => {
    const parsed = readArguments(args, `${script} ${valued}`)
    // `rg --files` only lists names.
    if (has(parsed, '--files')) return
    for (const word of parsed.operands.slice(script && !has(parsed, script) ? 1 : 0))
      if (word !== '-') change(shell, word, { kind })
  }

/** `sed` and `perl` read their files, and with `-i` change them. */
const inPlace =
  (valued: string, script: string): Reader =>
  (shell, args) => {
    // What follows `-i` in the same word is a backup suffix. On macOS an empty one is a word of its own.
    const words = args.filter(Boolean).map((arg) => arg.replace(/^(-[Enrsuzplaw0-7]*i).+/, '$1'))
    const changes = has(readArguments(words, `${script} ${valued}`), '-i --in-place')
    operands(changes ? 'change' : 'read', valued, script)(shell, words)
  }

const remove: Reader = (shell, args) => {
  const parsed = readArguments(args)
  for (const word of parsed.operands) change(shell, word, { tree: has(parsed, '-r -R --recursive') })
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
    const folder = option(parsed, '-t --target-directory')
    const sources = folder === undefined ? parsed.operands.slice(0, -1) : parsed.operands
    if (moves) for (const source of sources) change(shell, source, { tree: true })
    copyTo(shell, sources, folder ?? parsed.operands.at(-1) ?? '', folder !== undefined)
  }

/** Its `--arg` takes a name and a value, and `--rawfile` a name and a file. Only values follow `--args`. */
const jq: Reader = (shell, args) => {
  const paired = /^--(?:arg|argjson|rawfile|slurpfile)$/
  const end = args.findIndex((arg) => /^--(?:json)?args$/.test(arg))
  const rest = args.slice(0, end < 0 ? undefined : end).filter((arg, at) => {
    if (/^--(?:raw|slurp)file$/.test(args[at - 2] ?? '')) change(shell, arg, { kind: 'read' })
    return !args.slice(Math.max(0, at - 2), at).some((before) => paired.test(before))
  })
  operands('read', '-L --indent', '-f --from-file')(shell, rest)
}

export const GIT_OPTIONS = '-C -c --git-dir --work-tree --namespace'

/** Git's own options, and then its subcommand as the first operand. */
export const gitArguments = (args: readonly string[]): Arguments => readArguments(args, GIT_OPTIONS, true)

const GREP = '-A -B -C -m -d --context --after-context --before-context --max-count'
const RG = '-g -t -T -r -j -M --glob --iglob --type --type-not --replace --max-depth --color --sort'
const PATTERNS = '-e -f --regexp --file'

export const FILE_COMMANDS = byName<Reader>({
  rm: remove,
  'unlink, rmdir': operands('change'),
  'touch, truncate': operands('change', '-d -r -s -t --date --size --reference'),
  mv: transfer(true),
  'cp, ln': transfer(false),
  'sed, gsed': inPlace('-l', '-e -f --expression --file'),
  perl: inPlace('-I -M -m', '-e -E'),
  'cat, tac, nl, head, tail, less, more, bat, od, xxd, hexdump, strings, base64, cut': operands('read'),
  sort: operands('read', '-o --output'),
  diff: operands('read', '-x -I -L --exclude --label'),
  'grep, egrep': operands('read', `${GREP} --include --exclude --exclude-dir`, PATTERNS),
  rg: operands('read', `${GREP} ${RG}`, PATTERNS),
  'awk, gawk': operands('read', '-F -v', '-f'),
  jq,
  'source, .': (shell, [file = '']) => change(shell, file, { kind: 'read' }),
  tee(shell, args, input) {
    const parsed = readArguments(args)
    for (const word of parsed.operands) writeTo(shell, word, input, has(parsed, '-a --append'))
  },
  dd: (shell, args) => change(shell, args.find((arg) => arg.startsWith('of='))?.slice(3) ?? ''),
  'apply_patch, applypatch'(shell, [patch], input) {
    for (const { path, content } of filesOfPatch(patch ?? input ?? ''))
      change(shell, path, { content, wild: false })
  },
  git(shell, args) {
    const parsed = gitArguments(args)
    const [verb, ...rest] = parsed.operands
    if ((verb !== 'rm' && verb !== 'mv') || has(readArguments(rest), '--cached -n --dry-run')) return
    FILE_COMMANDS.get(verb)?.({ ...shell, cwd: locate(shell, option(parsed, '-C') ?? '.') }, rest)
  },
})
