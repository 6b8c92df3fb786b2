import { existsSync, globSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../set-up.js'
import { temporaryFolder } from './lab.ts'
import { start, until } from './processes.ts'
import type { Finished, Options, Started } from './processes.ts'
import { StandIn } from './stand-in.ts'

const INSTALLED = join(root, 'test', 'agents', 'node_modules')
const PINNED = { claude: '@anthropic-ai/claude-code-*/claude', codex: '@openai/codex-*/vendor/*/bin/codex' }
/** Linked one by one, because the system's folders may also hold this machine's own agents. */
const SYSTEM_PROGRAMS = ['sh', 'bash', 'env', 'cat', 'ls', 'id', 'git', 'tmux']
const KEY = 'stand-in'

const codexConfig = (url: string): string => `model = "gpt-5.5"
model_provider = "stand-in"
check_for_update_on_startup = false
[analytics]
enabled = false
[features]
plugins = false
apps = false
[model_providers.stand-in]
name = "Stand-in"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "STAND_IN_KEY"
`

/** The pinned Claude Code and Codex in a throwaway home, with the stand-in as their model, and no harness. */
export class AgentLab {
  readonly folder = temporaryFolder()
  readonly userHome = join(this.folder, 'user')
  readonly store = join(this.userHome, '.dsh', 'storages', 'tacit')
  readonly bin = join(this.folder, 'bin')
  readonly model: StandIn
  /** The whole environment of all that is started. */
  readonly env: NodeJS.ProcessEnv
  readonly #started: Started[] = []

  private constructor(model: StandIn) {
    this.model = model
    this.env = {
      HOME: this.userHome,
      PATH: this.bin,
      SHELL: '/bin/bash',
      TMPDIR: this.workspace('tmp'),
      TERM: 'xterm-256color',
      LC_ALL: 'C.UTF-8',
      ANTHROPIC_BASE_URL: model.url,
      ANTHROPIC_API_KEY: KEY,
      STAND_IN_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      // Any other request goes to the stand-in too, which turns it down.
      HTTPS_PROXY: model.url,
      HTTP_PROXY: model.url,
      NO_PROXY: '127.0.0.1',
    }
    this.workspace('bin')
    for (const [name, pattern] of Object.entries(PINNED)) {
      const [file] = globSync(pattern, { cwd: INSTALLED })
      if (!file) throw new Error(`The pinned ${name} is not installed: run "node scripts/run.js agents".`)
      symlinkSync(join(INSTALLED, file), join(this.bin, name))
    }
    for (const name of SYSTEM_PROGRAMS) {
      const file = ['/usr/bin', '/bin'].map((folder) => join(folder, name)).find(existsSync)
      if (file) symlinkSync(file, join(this.bin, name))
    }
    writeFileSync(join(this.workspace('user/.codex'), 'config.toml'), codexConfig(model.url))
    this.workspace('user/.claude')
    // Codex runs hooks and commands in a login shell, where the system's profile sets another PATH.
    writeFileSync(join(this.userHome, '.profile'), `export PATH='${this.bin}'\n`)
  }

  static async create(): Promise<AgentLab> {
    return new AgentLab(await StandIn.start())
  }

  workspace(name = 'project'): string {
    mkdirSync(join(this.folder, name), { recursive: true })
    return join(this.folder, name)
  }

  /** Adds programs that only note their arguments. Returns a function that takes the lines noted so far. */
  stubPrograms(...names: string[]): () => string[] {
    const log = join(this.folder, 'ran.log')
    writeFileSync(log, '')
    for (const name of names)
      writeFileSync(join(this.bin, name), `#!/bin/sh\necho "${name} $*" >> '${log}'\n`, { mode: 0o755 })
    return () => {
      const lines = readFileSync(log, 'utf8').split('\n').filter(Boolean)
      writeFileSync(log, '')
      return lines
    }
  }

  run(command: string, args: string[], options: Options = {}): Promise<Finished> {
    const env = { ...this.env, ...options.env }
    const started = start(command, args, { cwd: this.workspace(), ...options, env })
    this.#started.push(started)
    return started.finished
  }

  tacit(args: string[], options?: Options): Promise<Finished> {
    return this.run(process.execPath, [join(root, 'bin', 'tacit.js'), ...args], options)
  }

  claude(task: string, flags: string[] = [], options?: Options): Promise<Finished> {
    const tools = ['--allowedTools', 'Bash,Write,Edit,Read,Agent']
    return this.run(join(this.bin, 'claude'), ['-p', task, ...tools, ...flags], options)
  }

  /** It trusts the hooks for this run, as a user does for good with `/hooks`. */
  codex(args: string[], options?: Options): Promise<Finished> {
    const flags = ['--skip-git-repo-check', '--dangerously-bypass-hook-trust', '-s', 'danger-full-access']
    return this.run(join(this.bin, 'codex'), ['exec', ...flags, ...args], options)
  }

  /** Starts an agent in a terminal of its own, and returns what a user does there. */
  async terminal(command: string[], cwd = this.workspace()): Promise<Terminal> {
    const state = {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [KEY], rejected: [] },
      projects: { [cwd]: { hasTrustDialogAccepted: true } },
    }
    writeFileSync(join(this.userHome, '.claude.json'), JSON.stringify(state))
    const tmux = async (...args: string[]): Promise<string> =>
      (await this.run(join(this.bin, 'tmux'), ['-S', join(this.folder, 'tmux'), ...args], { cwd })).stdout
    await tmux('new-session', '-d', '-x', '110', '-y', '50', ...command)
    const screen = (): Promise<string> => tmux('capture-pane', '-p')
    const shows = (text: string): Promise<string> =>
      until(text, async () => ((await screen()).includes(text) ? screen() : undefined))
    return {
      screen,
      shows,
      press: (key) => tmux('send-keys', key),
      async type(text) {
        await tmux('send-keys', '-l', text)
        await shows(text)
        await tmux('send-keys', 'Enter')
      },
      close: () => tmux('kill-server'),
    }
  }

  async dispose(): Promise<void> {
    for (const { child } of this.#started) child.kill('SIGKILL')
    await Promise.all([...this.#started.map(({ finished }) => finished), this.model.stop()])
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 })
  }
}

export interface Terminal {
  screen(): Promise<string>
  /** Waits until the screen has the text, and returns the screen. */
  shows(text: string): Promise<string>
  press(key: string): Promise<unknown>
  type(text: string): Promise<void>
  close(): Promise<unknown>
}
