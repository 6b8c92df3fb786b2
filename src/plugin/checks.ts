import { readAction } from '../core/agents/dsh/actions.ts'
import type { Outcome } from '../core/timeline/action.ts'
import type { CoreThread } from './core-thread.ts'
import type { Context, Session, ToolCall } from './harness.ts'
import { messageOf } from './model-port.ts'
import { conversationOf } from './sessions-port.ts'

/**
 * Lets checks see tool calls and the end of a turn. All matching is done in the worker. A listener that throws
 * fails the user's call, so whatever goes wrong here is reported, and the harness's own decision is returned.
 */
export function watchCalls(ctx: Context, core: CoreThread): void {
  /** The conversations that have a check. The calls of the others never leave this thread. */
  const watched = new WeakSet<Session>()
  const pending = new WeakMap<ToolCall, { sessionId: string; callId: number; turnedBack: boolean }>()
  /** The turn that last got a `finish` reminder. A restarted worker forgets that, and would remind again. */
  const remindedIn = new WeakMap<Session, number>()
  let lastCallId = 0
  const safely = <T>(work: () => Promise<T>): Promise<T | undefined> =>
    work().catch((error) => {
      core.report(error)
      return undefined
    })

  ctx.on('agent/pre-step', async ({ agent: { session }, turn, signal }, next) => {
    const decision = await next()
    await safely(async () => {
      if (decision.kind !== 'enter') return
      const answer = await core.askInTurn(
        'checks-step',
        { conversation: conversationOf(session), turn },
        { signal },
      )
      if (answer?.watching) watched.add(session)
      else watched.delete(session)
    })
    return decision
  })

  ctx.on('tools/pre-execute', async (call, next) => {
    const decision = await next()
    const reason = await safely(async () => {
      const session = call.agent?.session
      if (!session || !watched.has(session) || decision.kind === 'deny') return undefined
      const action = readAction(call.name, call.arguments)
      if (!action) return undefined
      const place = { sessionId: session.id, callId: ++lastCallId }
      const input = { ...place, action, mayRemind: decision.kind === 'allow' }
      const answer = await core.askInTurn('checks-before', input, { signal: call.signal })
      if (answer?.matters) pending.set(call, { ...place, turnedBack: answer.reminder !== '' })
      return answer?.reminder
    })
    return reason ? { kind: 'deny', reason } : decision
  })

  ctx.on('tools/post-execute', (call, result, next) => {
    core.attempt(() => {
      const known = pending.get(call)
      if (!known) return
      const outcome: Outcome = known.turnedBack ? 'turned-back' : result.isError ? 'failed' : 'ran'
      core.tell('checks-after', { sessionId: known.sessionId, callId: known.callId, outcome })
    })
    return next()
  })

  ctx.on('agent/turn-stopping', async ({ agent, turn, signal }) => {
    await safely(async () => {
      const { session } = agent
      if (!watched.has(session)) return
      const answer = await core.askInTurn('checks-stopping', { sessionId: session.id }, { signal })
      if (!answer?.reminder || remindedIn.get(session) === turn) return
      remindedIn.set(session, turn)
      await agent.steer(messageOf(answer.reminder, conversationOf(session).format))
    })
  })
}
