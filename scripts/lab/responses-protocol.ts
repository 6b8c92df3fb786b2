import type { Body, Completion, WireMessage } from './stand-in.ts'

// OpenAI's Responses protocol, which Codex speaks. A request is converted to the chat protocol.

type Parts = string | { text?: string }[]

export interface ResponsesBody {
  model: string
  instructions?: string
  input: { type?: string; role?: string; content?: Parts; output?: Parts }[]
  tools?: { type: string; name?: string }[]
}

const textsIn = (parts: Parts = []): string[] =>
  typeof parts === 'string' ? [parts] : parts.flatMap(({ text }) => text ?? [])

export function responsesAsChat({ instructions = '', input, tools = [], ...rest }: ResponsesBody): Body {
  const messages = input.flatMap(({ role, content, output }): WireMessage[] => {
    if (output !== undefined) return [{ role: 'tool', content: textsIn(output).join('') }]
    return role ? textsIn(content).map((text) => ({ role, content: text })) : []
  })
  // For some models Codex sends its instructions as the first message.
  const system = instructions || messages.shift()?.content || ''
  return {
    ...rest,
    tools: tools.map(({ type, name = type }) => ({ function: { name } })),
    messages: [{ role: 'system', content: system }, ...messages],
  }
}

const frame = (type: string, fields: object): string =>
  `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`

/** `apply_patch` is a custom tool, which takes plain text in the place of JSON. */
function callItem({ id, name, arguments: input }: NonNullable<Completion['call']>): object {
  return name === 'apply_patch'
    ? { type: 'custom_tool_call', call_id: id, name, input }
    : { type: 'function_call', call_id: id, name, arguments: input }
}

/** The stream in two parts: the content, and the end that a faulty stream lacks. */
export function responsesStream({ text, call, usage }: Completion): [content: string, end: string] {
  const items = [
    ...(text ? [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] }] : []),
    ...(call ? [callItem(call)] : []),
  ]
  const tokens = usage && {
    input_tokens: usage.prompt_tokens,
    input_tokens_details: { cached_tokens: usage.prompt_cache_hit_tokens },
    output_tokens: usage.completion_tokens,
    total_tokens: usage.prompt_tokens + usage.completion_tokens,
  }
  return [
    frame('response.created', { response: { id: 'response' } }) +
      items.map((item) => frame('response.output_item.done', { item })).join(''),
    frame('response.completed', { response: { id: 'response', usage: tokens } }),
  ]
}
