import { readMessage } from '../core/agents/dsh/events.ts'
import type { Tacit } from '../core/context/tacit.ts'
import { takeRemembered } from '../core/directives/steering.ts'
import { preSendNote } from '../core/improve/pre-send.ts'
import { REMEMBER_LABEL } from '../core/timeline/labels.ts'
import type { Context, Message, PreStep } from './harness.ts'
import { messageOf } from './model-port.ts'
import { conversationOf } from './sessions-port.ts'

async function notesFor(
  tacit: Tacit,
  { agent, turn, step, signal }: PreStep,
  entering: unknown[],
): Promise<Message[]> {
  const conversation = conversationOf(agent.session)
  const prompts = entering
    .map(readMessage)
    .flatMap((message) => (message?.kind === 'prompt' ? [message.text] : []))
  const note =
    step === 1 ? await preSendNote(tacit, conversation, turn, prompts.join('\n'), signal) : undefined
  const remembered = signal.aborted ? [] : takeRemembered(tacit, conversation.id).map((text) => `- ${text}`)
  const texts = [remembered.length > 0 && [REMEMBER_LABEL, ...remembered].join('\n'), note]
  return texts.flatMap((text) => (text ? [messageOf(text, conversation.format)] : []))
}

/** Appends Tacit's own labelled messages to a step. The user's are never changed. */
export function appendNotes(ctx: Context, tacit: Tacit): void {
  ctx.on('agent/pre-step', async (step, next) => {
    const decision = await next()
    const entering = decision.messages ?? []
    // A first step with nothing to say is no turn, and a note must not make one of it.
    if (decision.kind !== 'enter' || (step.step === 1 && entering.length === 0)) return decision
    const notes = await notesFor(tacit, step, entering).catch((error) => tacit.store.report(error))
    return notes?.length ? { ...decision, messages: [...entering, ...notes] } : decision
  })
}
