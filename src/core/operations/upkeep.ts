import * as z from 'zod'
import type { Tacit } from '../context/tacit.ts'
import { backUp } from '../upkeep/backup.ts'
import { forget as forgetTarget, previewForget } from '../upkeep/forget.ts'
import { moveWorkspace } from '../upkeep/folders.ts'
import { restore as restoreFrom } from '../upkeep/restore.ts'
import type { Open } from '../upkeep/restore.ts'
import { createTacit } from './create.ts'
import { id, operation, path, sessionId } from './operation.ts'

const folder = path.refine((text) => text.trim() !== '')
const options = { withDirectives: z.boolean().default(false) }

const target = z.xor([
  z.object({ sessionId, ...options }),
  z.object({ workspace: folder, ...options }),
  z.object({ directiveId: id, ...options }),
])

const opener =
  ({ row, now }: Tacit): Open =>
  (home) =>
    createTacit({ home, row, now })

export const forget = operation({
  input: target,
  run: (tacit, input) => forgetTarget(tacit, input, input.withDirectives, opener(tacit)),
})

export const forgetPreview = operation({
  input: target,
  run: (tacit, input) => previewForget(tacit, input, input.withDirectives),
})

export const move = operation({
  input: z.object({ from: folder, to: folder }),
  run: (tacit, { from, to }) => moveWorkspace(tacit, from, to),
})

export const backup = operation({
  input: z.object({ path: path.min(1).optional() }),
  run: (tacit, input) => backUp(tacit, input.path),
})

export const restore = operation({
  input: z.object({ path: path.min(1) }),
  run: (tacit, input) => restoreFrom(tacit, input.path, opener(tacit)),
})
