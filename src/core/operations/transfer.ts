import * as z from 'zod'
import { exportToAgentsFile } from '../directives/agents-md.ts'
import { exportDirectives, importDirectives } from '../directives/transfer.ts'
import { MAX_FILE_BYTES } from '../store/user-files.ts'
import { nothing, operation, path } from './operation.ts'

const dryRun = z.boolean().default(false)

export const exportAll = operation({ input: nothing, run: exportDirectives })

export const importText = operation({
  input: z.object({ text: z.string().max(MAX_FILE_BYTES), workspace: path.optional(), dryRun }),
  async run(tacit, input) {
    const entries = await importDirectives(tacit, input.text, input.workspace, input.dryRun)
    const added = entries.filter(({ outcome }) => outcome === 'added').length
    return { dryRun: input.dryRun, added, skipped: entries.length - added, entries }
  },
})

export const agentsMd = operation({
  input: z.object({ file: path, dryRun }),
  run: (tacit, input) => exportToAgentsFile(tacit, input.file, input.dryRun),
})
