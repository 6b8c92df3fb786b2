import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { root } from '../set-up.js'
import { start, succeed } from './processes.ts'
import type { Finished, Options, Started } from './processes.ts'
import { StandIn } from './stand-in.ts'
import { Web } from './web.ts'

const HARNESS = process.env['TACIT_HARNESS'] || join(root, 'test', 'harness')
export const DSH = join(HARNESS, 'node_modules', '@deepseek-ai', 'dsh', 'lib', 'bin.js')

export const temporaryFolder = (): string => realpathSync(mkdtempSync(join(tmpdir(), 'tacit-')))

/** Packs the built package into `folder`, and returns the tarball's path. */
export async function pack(folder: string): Promise<string> {
  const name = await succeed('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder], {
    cwd: root,
  })
  return join(folder, name.trim().split('\n').at(-1) ?? '')
}

/** The real harness in a throwaway home, with the stand-in as its model. */
export class Lab {
  readonly folder = temporaryFolder()
  readonly home = join(this.folder, 'home')
  readonly store = join(this.home, 'storages', 'tacit')
  readonly model: StandIn
  readonly env: NodeJS.ProcessEnv
  /** A command that the harness and `tacit` are run through, such as one that enters a namespace. */
  wrapper: string[] = []
  /** Node's own flags, for the same processes. */
  nodeFlags: string[] = []
  readonly #started: Started[] = []

  private constructor(model: StandIn) {
    const tools = [
      dirname(process.execPath),
      join(HARNESS, 'node_modules', '.bin'),
      join(root, 'node_modules', '.bin'),
    ]
    this.model = model
    this.env = {
      // Windows spells it `Path`, and a second spelling would hide ours.
      ...Object.fromEntries(
        Object.entries(process.env).filter(([name]) => !/^(?:path|tacit_dsh)$/i.test(name)),
      ),
      PATH: [...tools, process.env['PATH']].join(delimiter),
      LC_ALL: 'C.UTF-8',
      NODE_COMPILE_CACHE: join(root, '.tools', 'compile-cache'),
      DSH_HOME: this.home,
      DSH_TELEMETRY_DISABLED: '1',
      // Never this machine's own histories.
      CLAUDE_CONFIG_DIR: join(this.folder, 'claude'),
      CODEX_HOME: join(this.folder, 'codex'),
      DEEPSEEK_BASE_URL: model.url,
      DEEPSEEK_API_KEY: 'stand-in',
    }
  }

  /** `template` is a home to start from, which spares installing the plugin again. */
  static async create(template?: string): Promise<Lab> {
    const lab = new Lab(await StandIn.start())
    if (template) cpSync(template, lab.home, { recursive: true, verbatimSymlinks: true })
    else mkdirSync(lab.home)
    return lab
  }

  workspace(name = 'project'): string {
    mkdirSync(join(this.folder, name), { recursive: true })
    return join(this.folder, name)
  }

  /**
   * Puts programs first on the agent's PATH that only note their arguments in `ran.log` in `cwd`, so that it can
   * run `npm install` with no network. Returns a function that reads those lines.
   */
  stubPrograms(cwd: string, ...names: string[]): () => string[] {
    const [folder, log] = [this.workspace('stubs'), join(cwd, 'ran.log')]
    for (const name of names) {
      writeFileSync(join(folder, name), `#!/bin/sh\necho "${name} $*" >> '${log}'\n`, { mode: 0o755 })
      writeFileSync(join(folder, `${name}.cmd`), `@>>"${log}" echo ${name} %*\r\n`)
    }
    this.env['PATH'] = [folder, this.env['PATH']].join(delimiter)
    return () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split(/\r?\n/) : [])
  }

  dsh(args: string[], options: Options = {}): Started {
    return this.#start([DSH, ...args], options)
  }

  async install(profile: string, spec: string): Promise<void> {
    await succeed(process.execPath, [DSH, 'plugin', '--profile', profile, 'add', spec], {
      env: this.env,
      cwd: this.folder,
    })
  }

  headless(task: string, cwd = this.workspace()): Promise<Finished> {
    return this.dsh(['--profile', 'headless', task], { cwd }).finished
  }

  web(...args: string[]): Promise<Web> {
    return Web.attach(this.dsh(['web', '--no-open', '--port', '0', ...args]))
  }

  /** The built `tacit` command, on this home. */
  tacit(args: string[], options: Options = {}): Promise<Finished> {
    return this.#start([join(root, 'bin', 'tacit.js'), ...args], options).finished
  }

  async dispose(): Promise<void> {
    for (const { child } of this.#started) child.kill('SIGKILL')
    await Promise.all([...this.#started.map(({ finished }) => finished), this.model.stop()])
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 })
  }

  #start(args: string[], options: Options): Started {
    const [command = '', ...rest] = [...this.wrapper, process.execPath, ...this.nodeFlags, ...args]
    const started = start(command, rest, {
      cwd: this.folder,
      ...options,
      env: { ...this.env, ...options.env },
    })
    this.#started.push(started)
    return started
  }
}
