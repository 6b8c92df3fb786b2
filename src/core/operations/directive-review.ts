import * as z from 'zod'
import { inboxOf } from '../directives/inbox-list.ts'
import { planReview, reviewAll } from '../review/directive-review.ts'
import { operation, path } from './operation.ts'

const workspace = path.default('')

export const preview = operation({
  input: z.object({ workspace }),
  run(tacit, input) {
    const { directives, files } = planReview(tacit, input.workspace)
    return { directives: directives.length, files }
  },
})

export const review = operation({
  /** `files` are those of the preview that the user has agreed to send. */
  input: z.object({ workspace, files: z.array(path).max(100).default([]) }),
  async run(tacit, input) {
    const { proposals, ...rest } = await reviewAll(tacit, input.workspace, input.files)
    return {
      items: inboxOf(tacit)
        .filter(({ id }) => proposals.includes(id))
        .toReversed(),
      ...rest,
    }
  },
})
