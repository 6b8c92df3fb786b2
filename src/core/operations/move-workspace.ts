import * as z from 'zod'
import { moveWorkspace } from '../upkeep/move-workspace.ts'
import { operation, path } from './operation.ts'

const folder = path.refine((text) => text.trim() !== '')

export const move = operation({
  input: z.object({ from: folder, to: folder }),
  run: (tacit, { from, to }) => moveWorkspace(tacit, from, to),
})
