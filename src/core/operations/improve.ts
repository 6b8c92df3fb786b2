import * as z from 'zod'
import { giveFeedback, markApplied, markUndone } from '../improve/feedback.ts'
import { improve as rewrite } from '../improve/rewrite.ts'
import { readProfile } from '../records/profile/profile.ts'
import { id, operation, path, sessionId } from './operation.ts'

const references = z
  .array(z.object({ offset: z.int().min(0), length: z.int().min(1) }))
  .max(200)
  .refine((all) =>
    all.every(({ offset, length }, index) => offset + length <= (all[index + 1]?.offset ?? Infinity)),
  )

export const improve = operation({
  input: z.object({
    sessionId: z.string().max(256).default(''),
    draft: z.string().max(100_000).regex(/\S/),
    references: references.default([]),
    workspace: path.optional(),
    route: z.object({ provider: z.string().max(256), model: z.string().max(256) }).optional(),
  }),
  empty: () => ({
    improved: '',
    unchanged: false,
    references: [],
    rationale: '',
    rewriteId: '',
    patternsUsed: [],
    run: null,
  }),
  run: rewrite,
})

export const applied = operation({
  input: z.object({ sessionId, rewriteId: id, undone: z.boolean().default(false) }),
  run: (tacit, { sessionId, rewriteId, undone }) =>
    undone ? markUndone(tacit, rewriteId) : markApplied(tacit, sessionId, rewriteId),
})

export const feedback = operation({
  input: z.object({ rewriteId: id, verdict: z.enum(['up', 'down']), reason: z.string().default('') }),
  empty: (tacit) => ({ profile: readProfile(tacit) }),
  async run(tacit, { rewriteId, verdict, reason }) {
    const reasonExcluded = await giveFeedback(tacit, rewriteId, verdict, reason)
    return { profile: readProfile(tacit), reasonExcluded }
  },
})
