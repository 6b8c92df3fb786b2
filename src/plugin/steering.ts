import { promptsIn, STEERING_SECTION } from '../core/agents/dsh/events.ts'
import type { Route } from '../core/base/route.ts'
import type { Position } from '../core/context/process-state.ts'
import type { CoreThread } from './core-thread.ts'
import type { Context, FailedStep, Message, PreStep, PromptContext, Session } from './harness.ts'
import { messageOf } from './model-port.ts'
import { conversationOf } from './sessions-port.ts'

export const STEERING_VARIABLE = 'tacit_steering'

/** How long core may wait for the model's pre-send note, on a turn's first step. */
const PRE_SEND_MS = 5000

/** What this thread knows of a conversation between two hooks. */
interface Open {
  /** A variable is read synchronously, so it holds the last steering. That stands if the worker is down. */
  steering: string
  /** Core has just said that no note is due, so a step with no message need not ask. */
  quiet?: boolean
  /** A compaction, and the first step whose note was not appended, that core has yet to hear of. */
  compacted?: boolean
  lost?: Position | undefined
  /** The user's messages whose route is not known yet. */
  unrouted: (Position & { text: string })[]
}

const conversations = new WeakMap<Session, Open>()

function openOf(session: Session): Open {
  const open = conversations.get(session) ?? { steering: '', unrouted: [] }
  conversations.set(session, open)
  return open
}

/**
 * Puts the steering in the system prompt. It goes in as a variable, whose value is inserted as it is: a
 * section's text is a template, in which a stray `{{…}}` fails the turn.
 */
export function steerAgents(ctx: Context<'systemPrompt'>, core: CoreThread): void {
  ctx.systemPrompt.variable(STEERING_VARIABLE, ({ agent }) => (agent ? openOf(agent.session).steering : ''))
  ctx.systemPrompt.section({ name: STEERING_SECTION, order: 60, text: `{{${STEERING_VARIABLE}}}` })

  const refresh = async (
    variables: Record<string, unknown>,
    { agent, signal }: PromptContext,
  ): Promise<void> => {
    if (!agent) return
    const open = openOf(agent.session)
    const answer = await core.askInTurn(
      'conversation-start',
      { conversation: conversationOf(agent.session) },
      { signal },
    )
    open.quiet = answer?.noteDue === false
    if (answer) variables[STEERING_VARIABLE] = open.steering = answer.steering
  }
  // The harness awaits this after it has read the variables and before it renders them, at every step.
  ctx.on('system-prompt/assemble', async (assembly, context, next) => {
    await refresh(assembly.variables, context).catch((error) => core.report(error))
    return next()
  })
}

async function notesFor(
  core: CoreThread,
  { agent, turn, step, signal }: Omit<PreStep, 'messages'>,
  entering: unknown[],
): Promise<Message[]> {
  const [conversation, open] = [conversationOf(agent.session), openOf(agent.session)]
  const prompts = promptsIn(entering)
  open.unrouted.push(...prompts.map((text) => ({ turn, step, text })))
  const { quiet, compacted, lost } = open
  if (step > 1 && quiet && !compacted && !lost) return []
  const at = { turn, step }
  const [started, context] = await Promise.all([
    core.askInTurn('conversation-start', { conversation, at, compacted, lost }, { signal }),
    step === 1 && prompts.length > 0
      ? core.askInTurn(
          'pre-send',
          { conversation, turn, prompt: prompts.join('\n') },
          { signal, takesMs: PRE_SEND_MS },
        )
      : undefined,
  ])
  if (started) open.compacted = false
  open.lost = started && !signal.aborted ? undefined : (lost ?? at)
  return [started?.note, context?.note].flatMap((note) => (note ? messageOf(note, conversation.format) : []))
}

/** Appends Tacit's own labelled messages to a step, and passes the user's on. Theirs are never changed. */
export function appendNotes(ctx: Context, core: CoreThread): void {
  ctx.on('agent/pre-step', async (step, next) => {
    const decision = await next()
    const entering = decision.messages ?? []
    // The harness starts no turn for an empty first step, and a note must not change that.
    if (decision.kind !== 'enter' || (step.step === 1 && entering.length === 0)) return decision
    const notes = await notesFor(core, step, entering).catch((error) => core.report(error))
    return notes?.length ? { ...decision, messages: [...entering, ...notes] } : decision
  })

  // A request that was too long is compacted and repeated with no new step, so it gets the next step's note now.
  const noteRetry = async (failed: FailedStep): Promise<void> => {
    const { agent, turn, signal } = failed
    const [open, step] = [openOf(agent.session), failed.step + 1]
    const notes = await notesFor(core, { agent, turn, step, signal }, [])
    const { lost } = open
    // They count as lost if the harness refuses one.
    open.lost ??= { turn, step }
    for (const note of signal.aborted ? [] : notes)
      agent.session.append('user/message', note, { surfaceOp: 'append' })
    open.lost = lost
  }
  // Prepended, because the listener that compacts calls no later one.
  ctx.on(
    'agent/request-error',
    async (failed, next) => {
      const action = await next()
      if (action?.kind === 'retry') await noteRetry(failed).catch((error) => core.report(error))
      return action
    },
    { prepend: true },
  )

  const passOn = (session: Session, route?: Route): void => {
    const conversation = { ...conversationOf(session), oneShot: !ctx.get('webServer') }
    for (const sent of openOf(session).unrouted.splice(0))
      core.tell('prompt', { conversation, route, ...sent })
  }
  // Before a step, `session.requestHeader()` still names the provider that the user has just switched from: only
  // the step's own request has the new one. Prepended, so that it sees what every other listener made of that.
  ctx.on(
    'agent/request',
    async (step, next) => {
      const request = await next()
      core.attempt(() => passOn(step.agent.session, { provider: request.provider, model: request.model }))
      return request
    },
    { prepend: true },
  )

  // Told at once, since the harness may exit before the next step.
  const onCompaction = async (session: Session): Promise<void> => {
    const open = Object.assign(openOf(session), { quiet: false })
    const { ok } = await core.ask('conversation-start', {
      conversation: conversationOf(session),
      compacted: true,
    })
    open.compacted ||= !ok
  }
  ctx.on('session/event', (session, event) =>
    core.attempt(() => {
      // The step was stopped before its request.
      if (event.type === 'step/end' || event.type === 'turn/end') passOn(session)
      if (event.type === 'compaction/summary') onCompaction(session).catch((error) => core.report(error))
    }),
  )
}
