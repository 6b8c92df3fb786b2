// What only the harness's plugin reports and asks, beside the five events of every agent. None of these has a
// route, and Tacit's own code built their turns, so those are typed but not checked again.
import * as z from 'zod'
import { verifyRewrite } from '../improve/feedback.ts'
import { preSendNote } from '../improve/pre-send.ts'
import { catchUp } from '../learning/catch-up.ts'
import { applyThumbs } from '../learning/marks.ts'
import { isWatched, onPrompt, recordTurnEnd } from '../learning/triggers.ts'
import { withParent } from '../records/journal/forks.ts'
import { settingsOf } from '../records/settings/settings.ts'
import type { TurnEvent } from '../timeline/digest.ts'
import { readPrompts as read } from '../timeline/fold.ts'
import { liveConversation as conversation, operation, sessionId, turn } from './operation.ts'

const turnEvent = z.custom<TurnEvent>()

export const turnPrompted = operation({
  input: turnEvent,
  run: (tacit, { conversation, turn, previous }) =>
    onPrompt(tacit, {
      conversation: withParent(tacit, conversation, previous ? [previous] : []),
      turn,
      previous,
    }),
})

export const turnEnded = operation({
  input: turnEvent,
  async run(tacit, event) {
    await recordTurnEnd(tacit, event)
    if (isWatched(tacit, event.conversation, event.turn)) await verifyRewrite(tacit, event)
  },
})

/** `texts` are the missed messages that the plugin still has, by their markers' names. */
export const missedEvents = operation({
  input: z.object({ texts: z.record(z.string(), z.string()) }),
  run: (tacit, { texts }) => catchUp(tacit, texts),
})

/** `down` is every thumbs-down that the conversation now has. */
export const thumbsChanged = operation({
  input: z.object({ sessionId, down: z.array(z.object({ messageId: z.string(), note: z.string() })) }),
  run: (tacit, input) => applyThumbs(tacit, input.sessionId, input.down),
})

/** The context to append to a turn's first message, or ''. */
export const preSend = operation({
  input: z.object({ conversation, turn, prompt: z.string() }),
  run: async (tacit, sent, signal) => ({ note: await preSendNote(tacit, sent, signal) }),
})

/** Masks and classifies prompts for the projection's fold. `previous` is that of the fold's state. */
export const readPrompts = operation({
  input: z.object({ prompts: z.array(z.string()), previous: z.string().nullable() }),
  run: (_tacit, { prompts, previous }) => ({ readings: read(prompts, previous) }),
})

/** How many turns the projection keeps. The triggers need the turn before the latest, so it is at least 2. */
export const keptTurns = operation({
  run: (tacit) => ({ count: Math.max(2, settingsOf(tacit).maxKeptTurns) }),
})
