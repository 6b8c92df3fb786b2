/** A program that runs the command in its arguments. */
export interface Wrapper {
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
}

const TIMEOUT: Wrapper = { valued: '-s -k --signal --kill-after', skip: 1 }
const NPX: Wrapper = { valued: '-p --package -c --call -w --workspace --registry', script: '-c --call' }
const MANAGED: Wrapper = {
  valued: '--with --python -p --project --group --extra --env-file -n',
  managed: true,
}

/** By program, or by program and subcommand. */
export const WRAPPERS = new Map<string, Wrapper>(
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
    setsid: {},
    nice: { valued: '-n --adjustment' },
    ionice: { valued: '-c -n' },
    stdbuf: { valued: '-i -o -e' },
    timeout: TIMEOUT,
    gtimeout: TIMEOUT,
    flock: { valued: '-w -E --timeout', skip: 1 },
    xargs: { valued: '-I -n -P -L -d -a -E -s --max-args --max-procs --delimiter --arg-file' },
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
