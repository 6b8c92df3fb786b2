import { join } from 'node:path'
import { SETTING_KEYS } from '../../base/settings.ts'
import type { RowGap } from '../../base/settings.ts'
import { statOf } from '../../store/files.ts'
import type { Row } from '../agent.ts'
import { PATCH_LAYER, listProfiles, pluginFolder, profileFolder, readText } from './profiles.ts'
import type { RowPatch } from './row-file.ts'

type Layer = RowPatch & { gap?: RowGap | undefined }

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

/** The home's patch file is applied after the harness profile's, so it wins. */
export async function readRow(home: string, chosen?: string): Promise<Row> {
  const profile = chosen ?? (await likelyProfile(home))
  const { config, disabled, gap } = {
    ...(await readLayer(profileFolder(home, profile))),
    ...(await readLayer(home)),
  }
  return { profile, config, disabled: disabled === true, gap }
}
