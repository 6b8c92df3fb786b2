import * as z from 'zod'
import { changeSettings, currentSettings, settingsOf } from '../records/settings/settings.ts'
import { nothing, operation } from './operation.ts'

export const config = operation({
  input: z.object({ patch: z.record(z.string(), z.unknown()), strict: z.boolean().default(false) }),
  empty: (tacit) => ({ config: settingsOf(tacit) }),
  async run(tacit, { patch, strict }) {
    await changeSettings(tacit, patch, strict)
    return { config: settingsOf(tacit) }
  },
})

export const settings = operation({ input: nothing, run: currentSettings })
