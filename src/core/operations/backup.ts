import * as z from 'zod'
import { backUp, restore as restoreFrom } from '../upkeep/backup.ts'
import { createTacit } from './create.ts'
import { operation, path } from './operation.ts'

const folder = path.min(1)

export const backup = operation({
  input: z.object({ path: folder.optional() }),
  run: (tacit, input) => backUp(tacit, input.path),
})

export const restore = operation({
  input: z.object({ path: folder }),
  run: (tacit, input) =>
    restoreFrom(tacit, input.path, (home) => createTacit({ home, row: tacit.row, now: tacit.now })),
})
