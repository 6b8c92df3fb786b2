import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { noteSource, readUsage } from '../core/agents/dsh/events.ts'
import { classifyFailure } from '../core/agents/dsh/failures.ts'
import type { CallFailure } from '../core/base/failure.ts'
import { USUAL_ROUTE } from '../core/base/route.ts'
import type { Reply } from '../core/base/route.ts'
import type { ModelPort, ModelRequest } from '../core/context/model-port.ts'
import type { Context, Message, StreamChunk } from './harness.ts'

/** A message of Tacit's, with the source that a log of this format accepts. */
export function messageOf(text: string, format: number): Message {
  return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source: noteSource(format) }
}

function addChunk(reply: Reply, chunk: StreamChunk): void {
  if (chunk.type === 'usage') reply.usage = readUsage(chunk.usage)
  else if (chunk.type === 'finish') {
    const { kind, failure } = chunk.reason
    const code = failure?.code ?? { error: 'UNKNOWN', aborted: 'ABORTED' }[kind]
    reply.finish = kind
    reply.failure = code ? classifyFailure(code, failure?.message) : undefined
  } else if (chunk.type === 'block-end') {
    const { type, text = '', arguments: json = '' } = chunk.block
    if (type === 'text') reply.text += text
    if (type === 'tool-call') reply.toolArguments ??= json
  }
}

/** A stream has failed until it says how it finished. The request was sent, so it may be billed. */
const UNFINISHED: CallFailure = {
  code: 'call-failed',
  harnessCode: 'STREAM_CLOSED',
  message: 'The answer ended early.',
  refused: false,
}

/** A service that is missing for good is reported as drift. */
const NO_SERVICE: CallFailure = {
  ...classifyFailure('NO_ADAPTER', 'The harness has no model service.'),
  interrupted: true,
}

async function complete(ctx: Context, { messages, tool, ...options }: ModelRequest): Promise<Reply> {
  const reply: Reply = { text: '', usage: null, finish: 'error', failure: UNFINISHED }
  const llm = ctx.get('llm')
  if (!llm) return { ...reply, failure: NO_SERVICE }
  const read = async (): Promise<void> => {
    // These messages enter no log, so any format's source will do.
    const request = { ...options, messages: messages.map((text) => messageOf(text, 0)), tools: [tool] }
    for await (const chunk of llm.stream(request)) {
      if (options.signal.aborted) return
      addChunk(reply, chunk)
    }
  }
  try {
    // A stream may ignore the abort.
    await Promise.race([read(), once(options.signal, 'abort')])
    return reply
  } catch (error) {
    // The harness reports a failure as a chunk, but a plugin that wraps its service may throw one.
    const { code, message } = Object(error) as { code?: unknown; message?: unknown }
    const failure = classifyFailure(typeof code === 'string' ? code : 'UNKNOWN', String(message ?? error))
    return { ...reply, finish: 'error', failure }
  }
}

/** An exiting harness takes its adapters away at most this long before its model service. */
const TEARDOWN_MS = 300

/** Calls go through the harness's own service, so Tacit never sees a key. */
export function modelPort(ctx: Context): ModelPort {
  return {
    defaultRoute() {
      const { provider, model } = ctx.get('agentDefaultModel')?.currentSelection() ?? USUAL_ROUTE
      return { provider, model }
    },
    listModels: async (provider) => (await ctx.get('llm')?.listModels?.(provider))?.map(({ id }) => id) ?? [],
    async complete(request) {
      const reply = await complete(ctx, request)
      if (!reply.failure?.unsent || reply.failure.interrupted) return reply
      await sleep(TEARDOWN_MS)
      return ctx.get('llm') ? reply : { ...reply, failure: NO_SERVICE }
    },
  }
}
