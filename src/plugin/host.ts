import type { Reply, Route } from '../core/base/route.ts'
import type { ModelRequest } from '../core/context/model-port.ts'
import type { Context } from './harness.ts'
import { messageOf, modelPort } from './model-port.ts'
import { conversationOf, flushSession, sessionEvents } from './sessions-port.ts'
import type { OnBatch } from './sessions-port.ts'

/** All that core needs from the harness. It runs on the harness's thread, and takes and returns plain data. */
export interface Host {
  defaultRoute(): Promise<Route>
  listModels(provider: string): Promise<string[]>
  complete(request: Omit<ModelRequest, 'signal'>, signal: AbortSignal): Promise<Reply>
  /** The settings of dsh-cost-meter, which hold its prices. Undefined when that plugin is not there. */
  meterState(): Promise<unknown>
  flushSession(sessionId: string): Promise<void>
  /** False if the conversation is not open in this harness. */
  tell(note: { sessionId: string; text: string }): Promise<boolean>
  listSessions(): Promise<{ id: string; createdAt: number }[]>
  sessionEvents(sessionId: string, signal: undefined, onBatch: OnBatch): Promise<void>
}

export function hostOf(ctx: Context): Host {
  const model = modelPort(ctx)
  return {
    defaultRoute: async () => model.defaultRoute(),
    listModels: (provider) => model.listModels(provider),
    complete: (request, signal) => model.complete({ ...request, signal }),
    async meterState() {
      const meter = ctx.get('costMeter')
      if (!meter?.getState) return undefined
      const { config } = Object(await meter.getState()) as { config?: unknown }
      // Through JSON, because a proxy or a function cannot be copied to another thread.
      return JSON.parse(JSON.stringify({ config }))
    },
    flushSession: (id) => flushSession(ctx, id),
    async tell({ sessionId, text }) {
      const agent = ctx.get('agents')?.get(sessionId)
      await agent?.steer(messageOf(text, conversationOf(agent.session).format))
      return agent !== undefined
    },
    async listSessions() {
      const sessions = (await ctx.get('sessionQuery')?.listSessions()) ?? []
      return sessions.map(({ header: { id, createdAt } }) => ({ id, createdAt }))
    },
    sessionEvents: (id, _signal, onBatch) => sessionEvents(ctx, id, onBatch),
  }
}
