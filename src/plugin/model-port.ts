import { randomUUID } from 'node:crypto'
import { noteSource, readUsage } from '../core/agents/dsh/events.ts'
import { classifyFailure } from '../core/agents/dsh/failures.ts'
import type { CallFailure } from '../core/base/failure.ts'
import { OFFICIAL_PROVIDER } from '../core/base/route.ts'
import type { ModelChunk, ModelPort } from '../core/context/model-port.ts'
import type { Context, Message, StreamChunk } from './harness.ts'

/** A message of Tacit's, with the source that a log of this format accepts. */
export function messageOf(text: string, format: number): Message {
  return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source: noteSource(format) }
}

function readChunk(chunk: StreamChunk): ModelChunk | undefined {
  if (chunk.type === 'usage') return { type: 'usage', usage: readUsage(chunk.usage) }
  if (chunk.type === 'finish') {
    const { kind, failure } = chunk.reason
    const code = failure?.code ?? { error: 'UNKNOWN', aborted: 'ABORTED' }[kind]
    return { type: 'finish', kind, failure: code ? classifyFailure(code, failure?.message) : undefined }
  }
  if (chunk.type !== 'block-end') return undefined
  const { type, text = '', name = '', arguments: json = '' } = chunk.block
  return type === 'text' ? { type, text } : type === 'tool-call' ? { type, name, arguments: json } : undefined
}

const failed = (failure: CallFailure): ModelChunk => ({ type: 'finish', kind: 'error', failure })

/** A service that is missing for good is reported as drift. */
const NO_SERVICE: CallFailure = {
  ...classifyFailure('NO_ADAPTER', 'The harness has no model service.'),
  interrupted: true,
}

/** Calls go through the harness's own service, so Tacit never sees a key. */
export function modelPort(ctx: Context): ModelPort {
  return {
    defaultRoute: () =>
      ctx.get('agentDefaultModel')?.currentSelection() ?? {
        provider: OFFICIAL_PROVIDER,
        model: 'deepseek-v4-flash',
      },
    listModels: async (provider) => (await ctx.get('llm')?.listModels?.(provider))?.map(({ id }) => id) ?? [],
    async *stream({ messages, tool, ...options }) {
      const llm = ctx.get('llm')
      if (!llm) return yield failed(NO_SERVICE)
      try {
        // These messages enter no log, so any format's source will do.
        for await (const chunk of llm.stream({
          ...options,
          messages: messages.map((text) => messageOf(text, 0)),
          tools: [tool],
        })) {
          const read = readChunk(chunk)
          if (read) yield read
        }
      } catch (error) {
        // The harness reports a failure as a chunk, but a plugin that wraps its service may throw one.
        const { code, message } = Object(error) as { code?: unknown; message?: unknown }
        yield failed(classifyFailure(typeof code === 'string' ? code : 'UNKNOWN', String(message ?? error)))
      }
    },
  }
}
