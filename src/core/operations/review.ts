import * as z from 'zod'
import { zoneName } from '../base/calendar.ts'
import { inboxOf } from '../directives/inbox-list.ts'
import { planReview, reviewAll } from '../review/directive-review.ts'
import { trendOf } from '../review/trend.ts'
import { operation, path } from './operation.ts'

export const stats = operation({
  input: z.object({ window: z.int().min(3).max(200).default(20).catch(20) }),
  run: (tacit, { window }) => ({ trend: trendOf(tacit, window) }),
})

export const weekly = operation({
  async run(tacit) {
    await (await import('../review/scan.ts')).fillRecentWeeks(tacit)
    return (await import('../review/weekly.ts')).weeklyReview(tacit)
  },
})

export const scan = operation({
  async run(tacit) {
    const logs = await (await import('../review/scan.ts')).scan(tacit)
    return { ...(await import('../review/overview.ts')).overviewOf(tacit), zone: zoneName(), logs }
  },
})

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
    const items = inboxOf(tacit).filter(({ id }) => proposals.includes(id))
    return { items: items.toReversed(), ...rest }
  },
})
