import * as z from 'zod'
import { orUndefined } from '../base/failure.ts'
import { SETTINGS, isSettingKey } from '../base/settings.ts'
import { changeSettings, editExclusions } from '../records/settings/change.ts'
import { currentSettings, settingsOf } from '../records/settings/settings.ts'
import { absolutePath } from '../store/workspaces.ts'
import { missingFolders } from '../upkeep/folders.ts'
import { operation, path } from './operation.ts'

/** Turns the words that a user typed into the shape that the setting takes. It does not judge the value. */
function typedValue(key: string, words: string[]): unknown {
  const type = isSettingKey(key) ? SETTINGS[key].type : undefined
  const text = words.join(' ').trim()
  if (type !== 'paths' && type !== 'prices') return text
  if (type === 'paths' && !/^[[{]/.test(text))
    return words.filter((word) => word.trim() !== '').map((word) => absolutePath(word.trim()))
  return orUndefined(() => JSON.parse(text)) ?? text
}

export const config = operation({
  input: z.object({ patch: z.record(z.string(), z.unknown()), strict: z.boolean().default(false) }),
  empty: (tacit) => ({ config: settingsOf(tacit) }),
  async run(tacit, { patch, strict }) {
    await changeSettings(tacit, patch, strict)
    return { config: settingsOf(tacit) }
  },
})

/** Sets one setting from the words typed in a terminal, where a relative path is relative to the current folder. */
export const configTyped = operation({
  input: z.object({ key: z.string(), words: z.array(z.string()) }),
  empty: (tacit) => ({ config: settingsOf(tacit) }),
  run: (tacit, { key, words }, signal) =>
    config.run(tacit, config.input.parse({ patch: { [key]: typedValue(key, words) }, strict: true }), signal),
})

export const settings = operation({ run: currentSettings })

const folders = z.array(path).max(100).default([])

export const exclusions = operation({
  input: z.object({ add: folders, remove: folders }),
  async run(tacit, { add, remove }) {
    const changed = await tacit.store.write((tx) => editExclusions(tacit, tx, add, remove))
    return {
      ...changed,
      excludedWorkspaces: settingsOf(tacit).excludedWorkspaces,
      missing: missingFolders(tacit),
    }
  },
})
