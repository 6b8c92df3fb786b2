import { homedir } from 'node:os'
import { posix, win32 } from 'node:path'
import * as z from 'zod'
import { orUndefined } from '../../base/failure.ts'
import { pathRules } from '../../base/paths.ts'
import { listFolder, statOf } from '../../store/files.ts'
import { readManifest } from './profiles.ts'

/** Where a command was found, in the order of preference. */
export type Source = 'setting' | 'path' | 'profiles' | 'desktop' | 'npx'

export interface Launcher {
  source: Source
  /** A program, or a script for Node. */
  file: string
}

/** What the search reads, so that a test can describe another platform. */
export interface Machine {
  platform: NodeJS.Platform
  env: NodeJS.ProcessEnv
  userHome: string
  /** Undefined if there is no such file. */
  modifiedAt(file: string): number | undefined
  list(folder: string): string[]
  manifestOf(folder: string): unknown
}

/** A folder that the user may not read must not end the search. */
const thisMachine = (): Machine => ({
  platform: process.platform,
  env: process.env,
  userHome: homedir(),
  modifiedAt: (file) => orUndefined(() => statOf(file)?.mtimeMs),
  list: (folder) => orUndefined(() => listFolder(folder)) ?? [],
  manifestOf: readManifest,
})

const APP = 'DeepSeek Harness'
const harnessManifest = z.object({ bin: z.object({ dsh: z.string() }) })

const flavourOf = ({ platform }: Machine): typeof posix => (platform === 'win32' ? win32 : posix)

/** Relative PATH entries are skipped: they would run a file of whichever project the user is in. */
export function onPath(name: string, machine: Machine = thisMachine()): string[] {
  const { platform, env } = machine
  const path = flavourOf(machine)
  // On Windows npm also writes a file without an extension, which only a POSIX shell can run.
  const names = platform === 'win32' ? ['.exe', '.cmd', '.bat'].map((ending) => name + ending) : [name]
  return (env['PATH'] ?? '')
    .split(path.delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => pathRules(platform).isAbsolute(folder))
    .flatMap((folder) => names.map((file) => path.join(folder, file)))
    .filter((file) => machine.modifiedAt(file) !== undefined)
}

/** The script of the harness package that is installed under `folder`, if one is. */
function packageScript(folder: string, machine: Machine): string[] {
  const path = flavourOf(machine)
  const root = path.join(folder, 'node_modules', '@deepseek-ai', 'dsh')
  const script = harnessManifest.safeParse(machine.manifestOf(root)).data?.bin.dsh
  return script ? [path.join(root, script)] : []
}

/** The command that ships inside the desktop app, in the app's default folders. */
function desktopCommands({ platform, env, userHome }: Machine): string[] {
  if (platform === 'darwin')
    return ['/Applications', posix.join(userHome, 'Applications')].map((folder) =>
      posix.join(folder, `${APP}.app/Contents/Resources/runtime/cli/bin/dsh`),
    )
  if (platform !== 'win32') return []
  return [env['LOCALAPPDATA'] && win32.join(env['LOCALAPPDATA'], 'Programs'), env['ProgramFiles']].flatMap(
    (folder) => (folder ? win32.join(folder, APP, 'resources/runtime/cli/bin/dsh.cmd') : []),
  )
}

/** The copies that `npx @deepseek-ai/dsh` left in npm's cache, the latest first. */
function npxScripts(machine: Machine): string[] {
  const { platform, env, userHome } = machine
  const path = flavourOf(machine)
  const usual =
    platform === 'win32'
      ? path.join(env['LOCALAPPDATA'] ?? userHome, 'npm-cache')
      : path.join(userHome, '.npm')
  const cache = path.join(env['npm_config_cache'] || usual, '_npx')
  const time = (file: string): number => machine.modifiedAt(file) ?? 0
  return machine
    .list(cache)
    .flatMap((name) => packageScript(path.join(cache, name), machine))
    .toSorted((a, b) => time(b) - time(a))
}

/** Every file that may be the harness's command, the best first. Nothing is run. */
export function findLaunchers(home: string, machine: Machine = thisMachine()): Launcher[] {
  const files: [Source, string[]][] = [
    ['path', onPath('dsh', machine)],
    // Older harnesses link their own packages here when they boot.
    ['profiles', packageScript(flavourOf(machine).join(home, 'profiles'), machine)],
    ['desktop', desktopCommands(machine)],
    ['npx', npxScripts(machine)],
  ]
  return files
    .flatMap(([source, found]) => found.map((file) => ({ source, file })))
    .filter(({ file }) => machine.modifiedAt(file) !== undefined)
}
