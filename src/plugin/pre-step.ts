import { readMessage } from '../core/agents/dsh/events.ts'
import type { CoreThread } from './core-thread.ts'
import type { Context, Message, PreStep } from './harness.ts'
import { messageOf } from './model-port.ts'
import { conversationOf } from './sessions-port.ts'

/** How long core may wait for the model's pre-send note, on a turn's first step. */
const PRE_SEND_MS = 5000

async function notesFor(
  core: CoreThread,
  { agent, turn, step, signal }: PreStep,
  entering: unknown[],
): Promise<Message[]> {
  const conversation = conversationOf(agent.session)
  const prompts = entering
    .map(readMessage)
    .flatMap((message) => (message?.kind === 'prompt' ? [message.text] : []))
  const answer = await core.askInTurn(
    'step-notes',
    { conversation, turn, step, prompts },
    { signal, takesMs: step === 1 ? PRE_SEND_MS : 0 },
  )
  for (const text of prompts) core.tell('message-sent', { conversation, turn, step, text })
  return answer?.notes.map((text) => messageOf(text, conversation.format)) ?? []
}

/** Appends Tacit's own labelled messages to a step. The user's are never changed. */
export function appendNotes(ctx: Context, core: CoreThread): void {
  ctx.on('agent/pre-step', async (step, next) => {
    const decision = await next()
    const entering = decision.messages ?? []
    // The harness starts no turn for an empty first step, and a note must not change that.
    if (decision.kind !== 'enter' || (step.step === 1 && entering.length === 0)) return decision
    const notes = await notesFor(core, step, entering).catch((error) => core.report(error))
    return notes?.length ? { ...decision, messages: [...entering, ...notes] } : decision
  })
}
