import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { x } from 'tinyexec'
import type { Options, Result } from 'tinyexec'
import { Failure } from '../../base/failure.ts'
import { redactAndClip } from '../../base/text/redact.ts'
import { makeScratchFolder, removeFolder, replaceFiles } from '../../store/files.ts'
import { absolutePath, normalisePath } from '../../store/workspaces.ts'
import { findLaunchers } from './locate.ts'
import type { Launcher } from './locate.ts'
import { DESKTOP_PROFILE, readText } from './profiles.ts'

// Finds the `dsh` command, starts it, and reads its errors.

const VERSION_LIMIT_MS = 30_000

/**
 * Holds the path given to `tacit install --dsh`. It names a program to run, so it is kept outside the store
 * and its settings, where no route and no restored backup can write it.
 */
const settingFile = (home: string): string => join(home, 'tacit-dsh.txt')

/** Makes `findHarness` use this file from now on. */
export function remember(home: string, file: string): void {
  replaceFiles([[settingFile(home), Buffer.from(`${absolutePath(file)}\n`)]])
}

export function startDsh(
  home: string,
  { file }: Launcher,
  args: string[],
  options: Partial<Options> = {},
): Result {
  const [command, first] = /\.[cm]?js$/.test(file) ? [process.execPath, [file]] : [file, []]
  return x(command, [...first, ...args], {
    ...options,
    // By default tinyexec puts the current project's node_modules/.bin first on PATH.
    nodePath: false,
    nodeOptions: { ...options.nodeOptions, env: { DSH_HOME: home, ...options.nodeOptions?.env } },
  })
}

/** The harness prints its bare version. Another program named `dsh`, such as Debian's distributed shell, does not. */
async function versionOf(home: string, launcher: Launcher): Promise<string | undefined> {
  try {
    const { stdout } = await startDsh(home, launcher, ['--version'], { timeout: VERSION_LIMIT_MS })
    return /^\d+\.\d+\.\d+[\w.+-]*$/m.exec(stdout)?.[0]
  } catch {
    return undefined
  }
}

const isDesktopCommand = ({ file }: Launcher): boolean =>
  /[/\\]runtime[/\\]cli[/\\]bin[/\\]dsh(?:\.cmd)?$/i.test(normalisePath(file))

/** The first that runs. `command` overrides the setting and the search. One that the user named is never replaced by another. */
export async function findHarness(
  home: string,
  { command, profile }: { command?: string | undefined; profile?: string },
): Promise<Launcher & { version: string }> {
  const named = command ?? (process.env['TACIT_DSH']?.trim() || readText(settingFile(home))?.trim())
  const launchers: Launcher[] = named
    ? [{ source: 'setting', file: absolutePath(named) }]
    : findLaunchers(home)
  // Only the desktop app's own command may change the app's profile.
  const preferred = profile === DESKTOP_PROFILE ? launchers.filter(isDesktopCommand) : []
  for (const launcher of new Set([...preferred, ...launchers])) {
    const version = await versionOf(home, launcher)
    if (version) return { ...launcher, version }
  }
  throw named
    ? new Failure('no-harness', absolutePath(named), { reason: 'bad-dsh' })
    : new Failure('no-harness')
}

/** Stack frames, and the warnings that a newer harness prints about plugins that wait for a service. */
const NOISE = /^\s+at |^dsh: warning:|: +pending \(waiting for|^Node\.js v|^Full diagnostics:|^\s*[{}^]*\s*$/

/** The line of the harness's or pnpm's output that names the error. */
export function causeIn(output: string): string {
  const lines = stripVTControlCharacters(output)
    .split(/\r?\n/)
    .filter((line) => !NOISE.test(line))
  const cause = [/ERR_PNPM_/, /^\w*error\b|^dsh: (?!initialized )/i]
    .map((pattern) => lines.find((line) => pattern.test(line)))
    .find(Boolean)
  return redactAndClip((cause ?? lines.at(-1) ?? '').trim(), 300)
}

/**
 * The patch that turns the `headless` profile into a host for one module of Tacit's, with the user's own
 * credentials and no task. The harness skips a row whose id it lacks, so one patch fits every version.
 */
export function runnerOverlay(moduleUrl: string, folder: string): object[] {
  return [
    { id: 'headless-runner', disabled: true },
    { id: 'headless-startup', disabled: true },
    // From 0.2.1 the policy waits for `headless-startup`, and every tool waits for the policy. No tool is run here.
    { id: 'sandbox-policy', inject: [], config: { mode: 'read-only', workspaceRoot: folder } },
    // From 0.2.1 `headless` switches off the stored key and the sign-in, which is all that most users have.
    ...['credentials', 'authorization', 'deepseek-account'].map((id) => ({ id, disabled: false })),
    { insert: [{ id: 'tacit-runner', name: moduleUrl }] },
  ]
}

export const runnerArguments = (overlayFile: string): string[] => [
  '--profile',
  'headless',
  '--patch',
  overlayFile,
]

/** Starts the harness under that patch. `cleanUp` removes the files that it needed to start. */
export function host(
  home: string,
  command: Launcher,
  moduleUrl: string,
): { child: ChildProcessWithoutNullStreams; cleanUp(): void } {
  const folder = makeScratchFolder(join(tmpdir(), 'tacit-'))
  const overlay = join(folder, 'runner.yml')
  writeFileSync(overlay, JSON.stringify(runnerOverlay(moduleUrl, tmpdir())))
  const child = startDsh(home, command, runnerArguments(overlay), {
    // Ctrl-C must not reach the harness, which would exit with a run still open. On POSIX that takes a process
    // group of its own. On Windows the child has its own hidden console already, and `detached` would show one.
    nodeOptions: { env: { TACIT_RUNNER: '1' }, detached: process.platform !== 'win32' },
  }).process as ChildProcessWithoutNullStreams
  return { child, cleanUp: () => removeFolder(folder) }
}
