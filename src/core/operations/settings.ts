import * as z from 'zod'
import { editExclusions } from '../records/settings/exclusions.ts'
import { changeSettings, currentSettings, settingsOf } from '../records/settings/settings.ts'
import { missingFolders } from '../review/missing-folders.ts'
import { nothing, operation, path } from './operation.ts'

export const config = operation({
  input: z.object({ patch: z.record(z.string(), z.unknown()), strict: z.boolean().default(false) }),
  empty: (tacit) => ({ config: settingsOf(tacit) }),
  async run(tacit, { patch, strict }) {
    await changeSettings(tacit, patch, strict)
    return { config: settingsOf(tacit) }
  },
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
