import { estimateTokens } from '../../src/core/base/text/tokens.ts'
import type { Tokens } from '../../src/core/base/totals.ts'
import type { ModelPort, ModelRequest } from '../../src/core/context/model-port.ts'
import { scriptedReply } from './script.ts'

// Stand-in models that skip HTTP, for work that makes thousands of calls.

const FIXED_USAGE = {
  inputTokens: 2000,
  outputTokens: 500,
  cacheReadTokens: 1000,
  cacheWriteTokens: 0,
  reasoningTokens: 100,
}

/** `answer` gets the tool's name and the request's JSON, and returns the tool's arguments. */
export function answeringModel(
  answer: (tool: string, input: string) => unknown,
  usageOf: (request: ModelRequest, output: string) => Tokens = () => FIXED_USAGE,
): ModelPort {
  return {
    defaultRoute: () => ({ provider: 'deepseek-official', model: 'deepseek-v4-flash' }),
    listModels: () => Promise.resolve([]),
    async complete(request) {
      const { name } = request.tool
      const output = JSON.stringify(await answer(name, request.messages[0] ?? ''))
      return { text: '', toolArguments: output, usage: usageOf(request, output), finish: 'tool-calls' }
    },
  }
}

export const scripted = (tool: string, content: string): unknown =>
  scriptedReply(tool, [{ role: 'user', content }]).tool?.args

/** The stand-in's script. `wait` runs before each answer. */
export function instantModel(wait: () => Promise<unknown> | undefined = () => undefined): ModelPort {
  return answeringModel(async (tool, input) => {
    await wait()
    return scripted(tool, input)
  })
}

const CACHE_UNIT = 64
/** What a tool call's wrapping adds to the answer. */
const CALL_TOKENS = 30

/** The script, billed by the size of each request. The start that it shares with the request before is a cache hit. */
export function meteredModel(): ModelPort {
  let previous = ''
  return answeringModel(scripted, ({ system, tool, messages }, output) => {
    const text = system + JSON.stringify(tool) + messages.join('')
    let shared = 0
    while (shared < text.length && text[shared] === previous[shared]) shared++
    previous = text
    const cacheReadTokens = Math.floor(estimateTokens(text.slice(0, shared)) / CACHE_UNIT) * CACHE_UNIT
    const outputTokens = estimateTokens(output) + CALL_TOKENS
    return {
      inputTokens: estimateTokens(text) - cacheReadTokens,
      cacheReadTokens,
      cacheWriteTokens: 0,
      outputTokens,
      reasoningTokens: 0,
    }
  })
}
