import * as z from 'zod'
import type { Tacit } from '../core/context/tacit.ts'
import { applyThumbs } from '../core/learning/marks.ts'
import type { Context } from './harness.ts'

const feedbackChange = z.object({
  domain: z.literal('message_feedback'),
  key: z.string(),
  value: z
    .object({
      items: z.array(z.object({ messageId: z.string(), rating: z.string(), note: z.string().default('') })),
    })
    .optional(),
})

/** The harness's own thumbs-down on an answer is a correction. */
export function hearThumbs(ctx: Context, tacit: Tacit): void {
  // One after another, so that a rating taken back cannot be overtaken by the rating.
  let applied = Promise.resolve()
  ctx.on('domain/changed', (change) => {
    const { data } = feedbackChange.safeParse(change)
    if (!data) return
    const down = data.value?.items.filter(({ rating }) => rating === 'negative') ?? []
    applied = applied
      .then(() => applyThumbs(tacit, data.key, down))
      .catch((error) => tacit.store.report(error))
  })
}
