import { FILE_COMMANDS, gitArguments } from './file-commands.ts'
import { UNKNOWN, change, isSpent, locate, option, programName, readArguments, subshell } from './shell.ts'
import type { Run, Shell } from './shell.ts'

/** A program that runs the command in its arguments. */
interface Wrapper {
  /** Its options that take a value. */
  valued?: string
  /** The options with which it runs nothing. */
  idle?: string
  /** The options that name the command's folder. */
  folder?: string
  /** The options whose value is a script to run. */
  script?: string
  /** How many operands come before the command. */
  skip?: number
  /** See `Run.managed`. */
  managed?: true
  /** It adds arguments that cannot be known. */
  feeds?: true
}

const TIMEOUT: Wrapper = { valued: '-s -k --signal --kill-after', skip: 1 }
const NPX: Wrapper = { valued: '-p --package -c --call -w --workspace --registry', script: '-c --call' }
const MANAGED: Wrapper = {
  valued: '--with --python -p --project --group --extra --env-file -n',
  managed: true,
}

/** By program, or by program and subcommand. */
const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    sudo: {
      valued: '-u -g -h -p -C -D -R -T -U --user --group --host --prompt --chdir',
      idle: '-l -v -K -V -e --list --validate',
      folder: '-D --chdir',
    },
    doas: { valued: '-u -C' },
    env: {
      valued: '-u -C -S --unset --chdir --split-string',
      folder: '-C --chdir',
      script: '-S --split-string',
    },
    command: { idle: '-v -V' },
    builtin: {},
    exec: { valued: '-a' },
    time: { valued: '-f -o --format --output' },
    nohup: {},
    watch: { valued: '-n --interval' },
    setsid: {},
    nice: { valued: '-n --adjustment' },
    ionice: { valued: '-c -n' },
    stdbuf: { valued: '-i -o -e' },
    timeout: TIMEOUT,
    gtimeout: TIMEOUT,
    flock: { valued: '-w -E --timeout', skip: 1 },
    xargs: { valued: '-I -n -P -L -d -a -E -s --max-args --max-procs --delimiter --arg-file', feeds: true },
    corepack: {},
    'cross-env': {},
    npx: NPX,
    pnpx: NPX,
    bunx: NPX,
    'npm exec': NPX,
    'pnpm exec': {},
    'pnpm dlx': { valued: '--package' },
    'yarn exec': {},
    'yarn dlx': { valued: '-p --package' },
    uvx: { valued: '--from --with --python -p' },
    'uv run': MANAGED,
    'poetry run': MANAGED,
    'pipenv run': MANAGED,
    'pdm run': MANAGED,
    'conda run': MANAGED,
    'bundle exec': MANAGED,
  } satisfies Record<string, Wrapper>),
)

const SHELLS = new Set(['bash', 'sh', 'zsh', 'dash', 'ksh'])
const ASSIGNMENT = /^\w+=/
/** How many of a `find`'s folders, and how many of its names, are followed. */
const MAX_FOUND = 20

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
  if (start >= 0) runCommand(inner, words.slice(start), wrapper.feeds ? UNKNOWN : input)
}

/** With no script file and no `-c`, a shell runs its input, such as a here-document. */
function runShell(shell: Shell, args: string[], input: string | undefined): void {
  const parsed = readArguments(args, '-o -O --rcfile --init-file', true)
  const [first] = parsed.operands
  const script = parsed.options.has('-c')
    ? first
    : first === undefined || parsed.options.has('-s')
      ? input
      : undefined
  if (script !== undefined && !parsed.options.has('-n')) shell.read('bash', script, subshell(shell))
}

/** What `find` finds is taken to be `<start>/<name>`. */
function runFind(shell: Shell, args: string[]): void {
  const end = args.findIndex((arg) => /^[-(!]/.test(arg))
  // The names before `-prune -o` are the ones that it skips.
  const tests = args.slice(args.findLastIndex((arg, at) => arg === '-prune' && args[at + 1] === '-o') + 1)
  const names = tests.filter(
    (_, at) => /^-i?name$/.test(tests[at - 1] ?? '') && !/^(?:!|-not)$/.test(tests[at - 2] ?? ''),
  )
  const found = (end > 0 ? args.slice(0, end) : ['.'])
    .slice(0, MAX_FOUND)
    .flatMap((start) =>
      (names.length > 0 ? names.slice(0, MAX_FOUND) : [UNKNOWN]).map((name) => `${start}/${name}`),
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

/** `python -m pip install` runs `pip install`. */
function runModule(shell: Shell, args: string[]): void {
  const at = args.indexOf('-m')
  const isPythonsOwn = at >= 0 && args.slice(0, at).every((arg) => arg.startsWith('-'))
  if (isPythonsOwn) runCommand(subshell(shell), args.slice(at + 1))
}

/** Records that a program runs, and returns its name. */
export function noteRun(
  shell: Shell,
  [word = '', ...args]: readonly string[],
  { input, ignoresCase = false }: Partial<Pick<Run, 'input' | 'ignoresCase'>>,
): string {
  const program = programName(word)
  const [folder, message] =
    program === 'git'
      ? [option(gitArguments(args), '-C'), option(readArguments(args, '-F --file -m'), '-F', '--file')]
      : []
  const cwd = folder ? locate(shell, folder) : shell.cwd
  // `git commit -F file` takes its input from a file, which this call may have written.
  const file = message && locate({ ...shell, cwd }, message)
  for (const each of file ? shell.effects : [])
    if (each.kind === 'change' && each.path === file) input = each.content?.text
  shell.effects.push({ kind: 'run', program, args, input, cwd, managed: shell.managed, ignoresCase })
  return program
}

/** Records one simple command, the files that it uses, and the commands that it starts in turn. */
export function runCommand(shell: Shell, words: readonly string[], input?: string): void {
  shell.tick()
  if (words.length === 0 || isSpent(shell)) return
  const program = noteRun(shell, words, { input })
  const args = words.slice(1)
  const [wrapper, withVerb] = [WRAPPERS.get(program), WRAPPERS.get(`${program} ${args[0]}`)]
  if (wrapper) runWrapped(shell, wrapper, args, input)
  else if (withVerb) runWrapped(shell, withVerb, args.slice(1), input)
  else if (SHELLS.has(program)) runShell(shell, args, input)
  else if (program === 'eval') shell.read('bash', args.join(' '), subshell(shell))
  else if (program === 'iex' || program === 'invoke-expression')
    shell.read('powershell', args.at(-1) ?? '', subshell(shell))
  else if (program === 'find') runFind(shell, args)
  else if (program === 'cmd') runRest(shell, args, /^\/{1,2}c$/i)
  else if (program === 'pwsh' || program === 'powershell') runRest(shell, args, /^-c(?:ommand)?$/i)
  else if (/^(?:python[\d.]*|py)$/.test(program)) runModule(shell, args)
  else FILE_COMMANDS.get(program)?.(shell, args, input)
}
