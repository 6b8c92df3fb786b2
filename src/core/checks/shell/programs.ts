import { FILE_COMMANDS, gitArguments } from './file-commands.ts'
import {
  UNKNOWN,
  byName,
  change,
  has,
  isSpent,
  locate,
  option,
  programName,
  readArguments,
  subshell,
} from './shell.ts'
import type { Reader, Run, Shell } from './shell.ts'

/** A program that runs the command in its arguments. */
interface Wrapper {
  /** Its options that take a value, beside `folder` and `script`. */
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

const wraps =
  (wrapper: Wrapper): Reader =>
  (shell, args, input) => {
    const parsed = readArguments(args, [wrapper.valued, wrapper.folder, wrapper.script].join(' '), true)
    if (has(parsed, wrapper.idle)) return
    const inner = { ...shell, cwd: locate(shell, option(parsed, wrapper.folder) ?? '.') }
    inner.managed ||= wrapper.managed
    const script = option(parsed, wrapper.script)
    if (script !== undefined) return shell.read('bash', script, inner)
    const words = parsed.operands.slice(wrapper.skip)
    const start = words.findIndex((word) => !/^\w+=/.test(word))
    if (start >= 0) runCommand(subshell(inner), words.slice(start), wrapper.feeds ? UNKNOWN : input)
  }

/** With no script file and no `-c`, a shell runs its input, such as a here-document. */
const runShell: Reader = (shell, args, input) => {
  const parsed = readArguments(args, '-o -O --rcfile --init-file', true)
  const [first] = parsed.operands
  const script = has(parsed, '-c') ? first : (first === undefined || has(parsed, '-s')) && input
  if (script && !has(parsed, '-n')) shell.read('bash', script, shell)
}

/** How many of a `find`'s folders, and how many of its names, are followed. */
const MAX_FOUND = 20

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
  for (const path of found) {
    const words = args
      .slice(exec + 1, stop < 0 ? undefined : stop)
      .map((word) => (word === '{}' ? path : word))
    runCommand(subshell(shell), words)
  }
}

/** Runs what follows a flag such as `cmd /c`. Windows joins those words into one line. */
const runRest: Reader = (shell, args) => {
  const at = args.findIndex((arg) => /^(?:\/{1,2}c|-c|-command)$/i.test(arg))
  if (at >= 0) shell.read('powershell', args.slice(at + 1).join(' '), shell)
}

/** The programs that start others, by name, or by name and subcommand. */
const STARTERS = byName<Reader>({
  'builtin, nohup, setsid, corepack, cross-env, pnpm exec, yarn exec': wraps({}),
  'sudo, doas': wraps({
    valued: '-u -g -h -p -C -R -T -U --user --group --host --prompt',
    idle: '-l -v -K -V -e --list --validate',
    folder: '-D --chdir',
  }),
  env: wraps({ valued: '-u --unset', folder: '-C --chdir', script: '-S --split-string' }),
  command: wraps({ idle: '-v -V' }),
  exec: wraps({ valued: '-a' }),
  time: wraps({ valued: '-f -o --format --output' }),
  'nice, watch': wraps({ valued: '-n --adjustment --interval' }),
  ionice: wraps({ valued: '-c -n' }),
  stdbuf: wraps({ valued: '-i -o -e' }),
  'timeout, gtimeout': wraps({ valued: '-s -k --signal --kill-after', skip: 1 }),
  flock: wraps({ valued: '-w -E --timeout', skip: 1 }),
  xargs: wraps({
    valued: '-I -n -P -L -d -a -E -s --max-args --max-procs --delimiter --arg-file',
    feeds: true,
  }),
  'npx, pnpx, bunx, npm exec': wraps({
    valued: '-p --package -w --workspace --registry',
    script: '-c --call',
  }),
  'pnpm dlx, yarn dlx, uvx': wraps({ valued: '-p --package --from --with --python' }),
  'uv run, poetry run, pipenv run, pdm run, conda run, bundle exec': wraps({
    valued: '--with --python -p --project --group --extra --env-file -n',
    managed: true,
  }),
  'bash, sh, zsh, dash, ksh': runShell,
  'cmd, pwsh, powershell': runRest,
  find: runFind,
  eval: (shell, args) => shell.read('bash', args.join(' '), shell),
  'iex, invoke-expression': (shell, args) => shell.read('powershell', args.at(-1) ?? '', shell),
  // `python -m pip install` runs `pip install`.
  'python, py'(shell, args) {
    const at = args.findIndex((arg) => arg === '-m' || !arg.startsWith('-'))
    if (args[at] === '-m') runCommand(subshell(shell), args.slice(at + 1))
  },
})

/** Git may run in another folder, and `git commit -F file` takes its input from a file that this call may have written. */
function asGitRuns(shell: Shell, run: Run): Run {
  const folder = option(gitArguments(run.args), '-C')
  const cwd = folder ? locate(shell, folder) : shell.cwd
  const file = locate({ ...shell, cwd }, option(readArguments(run.args, '-F --file -m'), '-F --file') ?? '')
  const written = shell.effects.findLast((each) => each.kind === 'change' && each.path === file)
  return { ...run, cwd, input: written?.kind === 'change' ? written.content?.text : run.input }
}

/** Records one simple command, the files that it uses, and the commands that it starts in turn. */
export function runCommand(shell: Shell, [word, ...args]: readonly string[], input?: string): void {
  shell.tick()
  if (word === undefined || isSpent(shell)) return
  const program = programName(word)
  const run: Run = { kind: 'run', program, args, input, cwd: shell.cwd, managed: shell.managed }
  shell.effects.push(program === 'git' ? asGitRuns(shell, run) : run)
  const reader = STARTERS.get(program.replace(/(?<=^python)[\d.]+$/, '')) ?? FILE_COMMANDS.get(program)
  reader?.(shell, args, input)
  STARTERS.get(`${program} ${args[0]}`)?.(shell, args.slice(1), input)
}
