import { readAction } from '../core/agents/dsh/actions.ts'
import { readEvent } from '../core/agents/dsh/events.ts'
import type { Input } from '../core/operations/table.ts'
import { JUDGED_WAIT_MS } from '../core/timeline/action.ts'
import type { CoreThread } from './core-thread.ts'
import type { Context, Session, ToolCall } from './harness.ts'
import { messageOf } from './model-port.ts'
import { conversationOf } from './sessions-port.ts'

/**
 * A headless harness drops its model service as soon as its turn ends. A call in flight can still finish, but a
 * new one cannot start, so a very short turn first waits up to this long for Tacit to listen to its task. That
 * seldom makes the run longer, since the exit would wait for the same call.
 */
const LISTEN_BEFORE_EXIT_MS = 3000

/**
 * Lets checks see tool calls and the end of a turn. All matching is done in the worker. A listener that throws
 * fails the user's call, so whatever goes wrong here is reported, and the harness's own decision is returned.
 */
export function watchCalls(ctx: Context, core: CoreThread): void {
  const turns = new WeakMap<Session, number>()
  const answers = new WeakMap<Session, string>()
  const pending = new WeakMap<ToolCall, Omit<Input<'after-tool'>, 'ran'>>()
  let lastCallId = 0
  const safely = <T>(work: () => Promise<T>): Promise<T | void> => work().catch((error) => core.report(error))

  ctx.on('agent/pre-step', (step, next) => {
    core.attempt(() => turns.set(step.agent.session, step.turn))
    return next()
  })

  ctx.on('session/event', (session, event) =>
    core.attempt(() => {
      const said = event.type === 'assistant/message' ? readEvent(event) : undefined
      if (said?.kind === 'answer' && said.text.trim()) answers.set(session, said.text)
      if (event.type === 'turn/end') answers.delete(session)
    }),
  )

  ctx.on('tools/pre-execute', async (call, next) => {
    const decision = await next()
    const reason = await safely(async () => {
      const session = call.agent?.session
      const turn = session && turns.get(session)
      const action = decision.kind === 'deny' ? undefined : readAction(call.name, call.arguments)
      if (!session || turn === undefined || !action) return undefined
      const place = { conversation: conversationOf(session), turn, callId: String(++lastCallId) }
      const input = { ...place, action, mayRemind: decision.kind === 'allow' }
      const answer = await core.askInTurn('before-tool', input, { signal: call.signal })
      if (answer?.matters) pending.set(call, place)
      return answer?.reminder
    })
    return reason ? { kind: 'deny', reason } : decision
  })

  ctx.on('tools/post-execute', (call, result, next) => {
    core.attempt(() => {
      const place = pending.get(call)
      if (place) core.tell('after-tool', { ...place, ran: !result.isError })
    })
    return next()
  })

  ctx.on('agent/turn-stopping', async ({ agent, turn, signal }) => {
    await safely(async () => {
      const conversation = { ...conversationOf(agent.session), oneShot: !ctx.get('webServer') }
      const listenMs = conversation.oneShot ? LISTEN_BEFORE_EXIT_MS : 0
      const stopped = await core.askInTurn(
        'turn-stop',
        { conversation, turn, listenMs, answer: answers.get(agent.session) },
        { signal, takesMs: listenMs },
      )
      const answer = stopped?.judging
        ? await core.askInTurn('turn-verdict', { conversation, turn }, { signal, takesMs: JUDGED_WAIT_MS })
        : stopped
      if (answer?.reminder) await agent.steer(messageOf(answer.reminder, conversation.format))
    })
  })
}
