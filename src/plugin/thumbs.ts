import * as z from 'zod/mini'
import type { CoreThread } from './core-thread.ts'
import type { Context } from './harness.ts'

const rating = z.object({ messageId: z.string(), rating: z.string(), note: z.optional(z.string()) })
const feedbackChange = z.object({
  domain: z.literal('message_feedback'),
  key: z.string(),
  value: z.optional(z.object({ items: z.array(rating) })),
})

/** The harness's own thumbs-down on an answer is a correction. */
export function hearThumbs(ctx: Context, core: CoreThread): void {
  // One after another, so that a rating taken back cannot be overtaken by the rating.
  let applied: Promise<unknown> = Promise.resolve()
  ctx.on('domain/changed', (change) => {
    const { data } = feedbackChange.safeParse(change)
    if (!data) return
    const down = (data.value?.items ?? [])
      .filter((item) => item.rating === 'negative')
      .map(({ messageId, note = '' }) => ({ messageId, note }))
    applied = applied.then(() => core.ask('thumbs-changed', { sessionId: data.key, down }))
  })
}
