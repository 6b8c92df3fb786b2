import { homedir } from 'node:os'
import { join } from 'node:path'
import { decode } from '../../base/text/decode.ts'
import { listFolder, readBytes, statOf } from '../../store/files.ts'
import { absolutePath } from '../../store/workspaces.ts'

// Reads the harness's profiles.

/** The harness's home: the one given, else `DSH_HOME`, else `~/.dsh`. */
export function harnessHome(given?: string): string {
  return absolutePath(given || process.env['DSH_HOME']?.trim() || join(homedir(), '.dsh'))
}

export const PACKAGE = 'dsh-tacit'
export const DESKTOP_PROFILE = 'desktop'
export const PATCH_LAYER = 'cordis.patch.yml'

export const profileFolder = (home: string, profile: string): string => join(home, 'profiles', profile)

export const pluginFolder = (folder: string): string => join(folder, 'node_modules', PACKAGE)

export function listProfiles(home: string): string[] {
  return listFolder(join(home, 'profiles'))
    .filter((name) =>
      ['package.json', PATCH_LAYER].some((file) => statOf(join(profileFolder(home, name), file))),
    )
    .toSorted()
}

/** The profiles that exist, and the two that the harness creates on first use. */
export const profileNames = (home: string): string[] => [
  ...new Set(['web', 'headless', ...listProfiles(home)]),
]

export function readText(path: string): string | undefined {
  const bytes = readBytes(path)
  return bytes && decode(bytes)
}

/** Undefined if the folder has no `package.json` that can be read. */
export function readManifest(folder: string): unknown {
  try {
    return JSON.parse(readText(join(folder, 'package.json')) ?? '')
  } catch {
    return undefined
  }
}
