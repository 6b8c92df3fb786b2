import type { ModelPort } from '../../src/core/context/model-port.ts'
import { scriptedReply } from './script.ts'

/** The stand-in's script without the wire, for work that makes thousands of calls. `wait` runs before each answer. */
export function instantModel(wait: () => Promise<unknown> | undefined = () => undefined): ModelPort {
  return {
    defaultRoute: () => ({ provider: 'deepseek-official', model: 'deepseek-v4-flash' }),
    listModels: () => Promise.resolve([]),
    async *stream({ tool: { name }, messages: [content = ''] }) {
      await wait()
      yield {
        type: 'tool-call',
        name,
        arguments: JSON.stringify(scriptedReply(name, [{ role: 'user', content }]).tool?.args),
      }
      yield {
        type: 'usage',
        usage: {
          inputTokens: 2000,
          outputTokens: 500,
          cacheReadTokens: 1000,
          cacheWriteTokens: 0,
          reasoningTokens: 100,
        },
      }
      yield { type: 'finish', kind: 'tool-calls' }
    },
  }
}
