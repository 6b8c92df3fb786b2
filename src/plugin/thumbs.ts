import * as z from 'zod/mini'
import type { CoreThread } from './core-thread.ts'
import type { Context } from './harness.ts'

const ratings = z.object({
  items: z.array(z.object({ messageId: z.string(), rating: z.string(), note: z.optional(z.string()) })),
})
const feedbackChange = z.object({
  domain: z.literal('message_feedback'),
  key: z.string(),
  value: z.optional(ratings),
})

/** The harness's own thumbs-down on an answer is a correction. */
export function hearThumbs(ctx: Context, core: CoreThread): void {
  // In order, so that a rating cannot arrive after its own removal.
  let applied = Promise.resolve()
  const apply = (sessionId: string, current: () => Promise<z.output<typeof ratings>>): void => {
    applied = applied
      .then(async () => {
        const down = (await current()).items
          .filter((item) => item.rating === 'negative')
          .map(({ messageId, note = '' }) => ({ messageId, note }))
        await core.ask('thumbs-changed', { sessionId, down })
      })
      .catch((error) => core.report(error))
  }

  // Until 0.1.2 ratings are stored apart from the conversation, and a change carries them all.
  ctx.on('domain/changed', (change) => {
    const { data } = feedbackChange.safeParse(change)
    if (data) apply(data.key, async () => data.value ?? { items: [] })
  })

  // From 0.1.3 each rating is an event of the conversation. No listener may wait for `list`: the harness
  // queues that call behind the rating, which in turn waits for its listeners.
  const reread = (sessionId: string): void =>
    apply(sessionId, async () =>
      ratings.parse((await ctx.get('messageFeedback')?.list({ sessionId }))?.value),
    )
  ctx.on('session/event', (session, { type }) => {
    if (type === 'feedback/message-put' || type === 'feedback/message-delete') reread(session.id)
  })
  // This comes instead for a conversation that is not loaded.
  ctx.on('feedback/committed', (log) => core.attempt(() => reread(log.meta.id)))
}
