import { homedir } from 'node:os'
import { join } from 'node:path'
import { orUndefined } from '../../base/failure.ts'
import { SETTING_KEYS } from '../../base/settings.ts'
import { decode } from '../../base/text/decode.ts'
import { listFolder, readBytes, statOf } from '../../store/files.ts'
import { absolutePath } from '../../store/workspaces.ts'
import { fields } from '../fields.ts'
import type { Layer } from './row-file.ts'

// Reads the harness's home: its profiles (each is one set of the harness's settings), and Tacit's row in their YAML.

/** The harness's home: the one given, else `DSH_HOME`, else `~/.dsh`. */
export function harnessHome(given?: string): string {
  return absolutePath(given || process.env['DSH_HOME']?.trim() || join(homedir(), '.dsh'))
}

export const PACKAGE = 'dsh-tacit'
export const DESKTOP_PROFILE = 'desktop'
const PATCH_LAYER = 'cordis.patch.yml'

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
  return orUndefined(() => JSON.parse(readText(join(folder, 'package.json')) ?? ''))
}

async function readLayer(folder: string): Promise<Layer> {
  const file = join(folder, PATCH_LAYER)
  let text: string | undefined
  try {
    text = readText(file)
  } catch {
    return { gap: { file, cause: 'broken', line: 0, keys: SETTING_KEYS } }
  }
  // The parser is slow to load, and most homes have no row.
  if (!text?.replaceAll('\0', '').includes('tacit')) return {}
  return (await import('./row-file.ts')).readRowFile(file, text)
}

/** `web` if it has the plugin or a row, else the first profile that does. */
async function likelyProfile(home: string): Promise<string> {
  for (const profile of new Set(['web', ...listProfiles(home)])) {
    const folder = profileFolder(home, profile)
    if (statOf(pluginFolder(folder)) || Object.keys(await readLayer(folder)).length > 0) return profile
  }
  return 'web'
}

/** Tacit's entry in the harness's YAML config (its "row"), merged as the harness would merge it for one profile. */
export interface Row extends Layer {
  profile: string
  disabled: boolean
}

/** The home's patch file is applied after the harness profile's, so it wins. */
export async function readRow(home: string, chosen?: string): Promise<Row> {
  const profile = chosen ?? (await likelyProfile(home))
  const row = { ...(await readLayer(profileFolder(home, profile))), ...(await readLayer(home)) }
  return { profile, config: row.config, disabled: row.disabled === true, gap: row.gap }
}

/** Whether the default model is the shipped one. It can be changed in the settings, in a patch layer, or by another plugin. */
export function hasUsualRoute(home: string): boolean {
  const folder = profileFolder(home, 'headless')
  const plugins = Object.keys(fields(fields(readManifest(folder))['dependencies']))
  const files = [join(home, 'settings.yaml'), join(home, PATCH_LAYER), join(folder, PATCH_LAYER)]
  return (
    plugins.every((name) => name === PACKAGE) &&
    !files.some((file) => readText(file)?.includes('default-model'))
  )
}
