import * as z from 'zod'
import { forget as forgetTarget, previewForget } from '../upkeep/forget.ts'
import { id, operation, path, sessionId } from './operation.ts'

const options = { withDirectives: z.boolean().default(false) }

const input = z.xor([
  z.object({ sessionId, ...options }),
  z.object({ workspace: path.refine((text) => text.trim() !== ''), ...options }),
  z.object({ directiveId: id, ...options }),
])

export const forget = operation({
  input,
  run: (tacit, target) => forgetTarget(tacit, target, target.withDirectives),
})

export const preview = operation({
  input,
  run: async (tacit, target) => ({ directives: await previewForget(tacit, target, target.withDirectives) }),
})
