import { readMessage } from '../core/agents/dsh/events.ts'
import { HARNESS } from '../core/agents/names.ts'
import type { Route } from '../core/base/route.ts'
import type { CoreThread } from './core-thread.ts'
import type { Context, Message, PreStep, Session } from './harness.ts'
import { messageOf } from './model-port.ts'
import { conversationOf } from './sessions-port.ts'

/** How long core may wait for the model's pre-send note, on a turn's first step. */
const PRE_SEND_MS = 5000

type Sent = Pick<PreStep, 'turn' | 'step'> & { text: string }

/**
 * Passes on the user's messages once their route is known. Before a step, `session.requestHeader()` still names
 * the provider that the user has just switched from: only the step's own request has the new one.
 */
function routeMessages(ctx: Context, core: CoreThread): (session: Session, sent: Sent[]) => void {
  const unrouted = new WeakMap<Session, Sent[]>()
  const passOn = (session: Session, route?: Route): void => {
    for (const sent of unrouted.get(session)?.splice(0) ?? [])
      core.tell('message-sent', { conversation: conversationOf(session), agent: HARNESS, route, ...sent })
  }
  // Prepended, so that it sees what every other listener made of the request.
  ctx.on(
    'agent/request',
    async (step, next) => {
      const request = await next()
      core.attempt(() => passOn(step.agent.session, { provider: request.provider, model: request.model }))
      return request
    },
    { prepend: true },
  )
  ctx.on('session/event', (session, event) => {
    // The step was stopped before its request.
    core.attempt(() => ['step/end', 'turn/end'].includes(event.type) && passOn(session))
  })
  return (session, sent) => unrouted.set(session, [...(unrouted.get(session) ?? []), ...sent])
}

async function notesFor(
  core: CoreThread,
  { agent, turn, step, signal }: PreStep,
  entering: unknown[],
  hear: (session: Session, sent: Sent[]) => void,
): Promise<Message[]> {
  const conversation = conversationOf(agent.session)
  const prompts = entering
    .map(readMessage)
    .flatMap((message) => (message?.kind === 'prompt' ? [message.text] : []))
  hear(
    agent.session,
    prompts.map((text) => ({ turn, step, text })),
  )
  const answer = await core.askInTurn(
    'step-notes',
    { conversation, turn, step, prompts },
    { signal, takesMs: step === 1 ? PRE_SEND_MS : 0 },
  )
  return answer?.notes.map((text) => messageOf(text, conversation.format)) ?? []
}

/** Appends Tacit's own labelled messages to a step. The user's are never changed. */
export function appendNotes(ctx: Context, core: CoreThread): void {
  const hear = routeMessages(ctx, core)
  ctx.on('agent/pre-step', async (step, next) => {
    const decision = await next()
    const entering = decision.messages ?? []
    // The harness starts no turn for an empty first step, and a note must not change that.
    if (decision.kind !== 'enter' || (step.step === 1 && entering.length === 0)) return decision
    const notes = await notesFor(core, step, entering, hear).catch((error) => core.report(error))
    return notes?.length ? { ...decision, messages: [...entering, ...notes] } : decision
  })
}
