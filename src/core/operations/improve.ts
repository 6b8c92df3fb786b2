import * as z from 'zod'
import { giveFeedback, markApplied } from '../improve/feedback.ts'
import { improve as rewrite } from '../improve/rewrite.ts'
import { readProfile } from '../records/profile/profile.ts'
import { id, operation, path, sessionId } from './operation.ts'

export const improve = operation({
  input: z.object({
    sessionId: z.string().max(256).default(''),
    draft: z.string().max(100_000).regex(/\S/),
    workspace: path.optional(),
  }),
  empty: () => ({
    improved: '',
    unchanged: false,
    rationale: '',
    rewriteId: '',
    patternsUsed: [],
    run: null,
  }),
  run: (tacit, input) => rewrite(tacit, input.sessionId, input.draft, input.workspace),
})

export const applied = operation({
  input: z.object({ sessionId, rewriteId: id }),
  async run(tacit, input) {
    await markApplied(tacit, input.sessionId, input.rewriteId)
    return {}
  },
})

export const feedback = operation({
  input: z.object({ rewriteId: id, verdict: z.enum(['up', 'down']), reason: z.string().default('') }),
  empty: (tacit) => ({ profile: readProfile(tacit) }),
  async run(tacit, { rewriteId, verdict, reason }) {
    await giveFeedback(tacit, rewriteId, verdict, reason)
    return { profile: readProfile(tacit) }
  },
})
