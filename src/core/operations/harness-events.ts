import * as z from 'zod'
import type { Tacit } from '../context/tacit.ts'
import { frozenSteering, steeringFor, takeRemembered } from '../directives/steering.ts'
import { preSendNote } from '../improve/pre-send.ts'
import { hear } from '../learning/listening/hear.ts'
import { waitForCued } from '../learning/listening/waiting.ts'
import { applyThumbs } from '../learning/marks.ts'
import { onPrompt } from '../learning/triggers.ts'
import { lacksParent, withParent } from '../records/journal/forks.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { excerptLimits } from '../timeline/digest.ts'
import type { Conversation, TurnSummary } from '../timeline/digest.ts'
import { readPrompts as read } from '../timeline/fold.ts'
import { REMEMBER_LABEL } from '../timeline/labels.ts'
import type { Enough } from '../timeline/port.ts'
import { onTurnEnd } from './events.ts'
import { nothing, operation, sessionId, turn } from './operation.ts'

// What the plugin's hooks report and ask. None of these has a route, and Tacit's own code built their
// conversations and turns, so those are typed but not checked again.

export const conversation = z.custom<Conversation>()
const turnEvent = z.object({
  conversation,
  turn: z.custom<TurnSummary>(),
  previous: z.custom<TurnSummary>().optional(),
})

export const turnPrompted = operation({
  input: turnEvent,
  async run(tacit, input) {
    await onPrompt(
      tacit,
      withParent(tacit, input.conversation, input.previous ? [input.previous] : []),
      input.turn,
      input.previous,
    )
    return {}
  },
})

export const turnEnded = operation({
  input: turnEvent,
  async run(tacit, input) {
    await onTurnEnd(tacit, input.conversation, input.turn, input.previous)
    return {}
  },
})

/** Every message that a person sends, as it enters a step. */
export const messageSent = operation({
  input: z.object({
    conversation,
    agent: z.string(),
    route: z.object({ provider: z.string(), model: z.string() }).optional(),
    turn,
    step: z.int(),
    text: z.string(),
  }),
  async run(tacit, { step, ...input }) {
    await hear(tacit, input.conversation, { ...input, kind: step > 1 ? 'mid-turn' : 'prompt' })
    return {}
  },
})

export const awaitListening = operation({
  input: z.object({ ms: z.number() }),
  async run(tacit, { ms }, signal) {
    await waitForCued(tacit, ms, signal)
    return {}
  },
})

/** `down` is every thumbs-down that the conversation now has. */
export const thumbsChanged = operation({
  input: z.object({ sessionId, down: z.array(z.object({ messageId: z.string(), note: z.string() })) }),
  async run(tacit, input) {
    await applyThumbs(tacit, input.sessionId, input.down)
    return {}
  },
})

/** A fork inherits its parent's steering, so the parent must be known when that is first frozen. */
async function forSteering(tacit: Tacit, given: Conversation): Promise<Conversation> {
  if (!lacksParent(given) || frozenSteering(tacit, given.id)) return given
  // The last copy may be a turn that the fork cut short, which has no original.
  const enough: Enough = (turns) => turns.filter(({ seq }) => seq < given.inheritedSeq).length > 1
  const timeline = await tacit.conversations.read(given.id, excerptLimits(1), enough)
  return tacit.store.attempt(() => withParent(tacit, given, timeline?.turns ?? [])) ?? given
}

/** The text for the system prompt of one step. */
export const stepSteering = operation({
  input: z.object({ conversation }),
  run: async (tacit, input) => ({
    text: steeringFor(tacit, await forSteering(tacit, input.conversation)).text,
  }),
})

/** The messages to append to a step, which `prompts` from the user are entering. */
export const stepNotes = operation({
  input: z.object({ conversation, turn, step: z.int(), prompts: z.array(z.string()) }),
  async run(tacit, input, signal) {
    const prompt = input.prompts.join('\n')
    const note =
      input.step === 1 ? await preSendNote(tacit, input.conversation, input.turn, prompt, signal) : undefined
    const remembered = signal.aborted ? [] : takeRemembered(tacit, input.conversation.id)
    const reminder =
      remembered.length > 0 && [REMEMBER_LABEL, ...remembered.map((text) => `- ${text}`)].join('\n')
    return { notes: [reminder, note].flatMap((text) => (text ? [text] : [])) }
  },
})

/** Masks and classifies prompts for the projection's fold. `previous` is that of the fold's state. */
export const readPrompts = operation({
  input: z.object({ prompts: z.array(z.string()), previous: z.string().nullable() }),
  run: (_tacit, { prompts, previous }) => ({ readings: read(prompts, previous) }),
})

/** How many turns the projection keeps. The triggers need the turn before the latest, so it is at least 2. */
export const keptTurns = operation({
  input: nothing,
  run: (tacit) => ({ count: Math.max(2, settingsOf(tacit).maxKeptTurns) }),
})
