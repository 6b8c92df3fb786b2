import * as z from 'zod'
import { editExclusions } from '../records/settings/exclusions.ts'
import { changeSettings, currentSettings, settingsOf } from '../records/settings/settings.ts'
import { typedValue } from '../records/settings/typed.ts'
import { missingFolders } from '../upkeep/missing-folders.ts'
import { nothing, operation, path } from './operation.ts'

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

export const settings = operation({ input: nothing, run: currentSettings })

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
