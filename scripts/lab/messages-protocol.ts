import { randomUUID } from 'node:crypto'
import type { Body, Completion, WireMessage } from './stand-in.ts'

// The Messages protocol, which is all that the harness's adapter speaks from 0.1.7, and Claude Code's. The script
// and the tests work with the older chat protocol, so a request is converted to that.

type Block =
  | { type: 'text'; text: string }
  | { type: 'tool_result'; content: Blocks }
  | { type: 'tool_use' | 'thinking' | 'image' }

type Blocks = string | Block[]

export interface MessagesBody extends Omit<Body, 'messages' | 'tools'> {
  system?: Blocks
  messages: { role: string; content: Blocks }[]
  tools?: { name: string; input_schema: object }[]
  output_config?: { effort: string }
}

const textsIn = (blocks: Blocks): string[] =>
  typeof blocks === 'string' ? [blocks] : blocks.flatMap((block) => (block.type === 'text' ? block.text : []))

/** The adapter merges a run of user and tool messages into one, with a block for each. */
function split({ role, content }: MessagesBody['messages'][number]): WireMessage[] {
  if (role !== 'user' || typeof content === 'string') return [{ role, content: textsIn(content).join('') }]
  return content.map((block) =>
    block.type === 'tool_result'
      ? { role: 'tool', content: textsIn(block.content).join('') }
      : { role, content: textsIn([block]).join('') },
  )
}

export function asChatBody({ system, messages, tools, output_config, ...rest }: MessagesBody): Body {
  return {
    ...rest,
    ...(output_config && { reasoning_effort: output_config.effort }),
    ...(tools && {
      tools: tools.map(({ name, input_schema }) => ({ function: { name, parameters: input_schema } })),
    }),
    messages: [
      ...(system ? [{ role: 'system', content: textsIn(system).join('\n') }] : []),
      ...messages.flatMap(split),
    ],
  }
}

const STOP_REASONS = { stop: 'end_turn', tool_calls: 'tool_use', length: 'max_tokens' }

const frame = (type: string, fields: object = {}): string =>
  `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`

/** The stream in two parts: the content, and the end that a faulty stream lacks. */
export function messagesStream({ text, call, finish, usage }: Completion): [content: string, end: string] {
  const blocks = [
    ...(text
      ? [
          [
            { type: 'text', text: '' },
            { type: 'text_delta', text },
          ],
        ]
      : []),
    ...(call
      ? [
          [
            { type: 'tool_use', id: call.id, name: call.name, input: {} },
            { type: 'input_json_delta', partial_json: call.arguments },
          ],
        ]
      : []),
  ]
  const input = usage && {
    input_tokens: usage.prompt_tokens - usage.prompt_cache_hit_tokens,
    cache_read_input_tokens: usage.prompt_cache_hit_tokens,
  }
  const content = blocks.flatMap(([content_block, delta], index) => [
    frame('content_block_start', { index, content_block }),
    frame('content_block_delta', { index, delta }),
    frame('content_block_stop', { index }),
  ])
  const output = usage && { output_tokens: usage.completion_tokens }
  return [
    frame('message_start', {
      message: { id: `msg_${randomUUID()}`, role: 'assistant', content: [], usage: input ?? {} },
    }) + content.join(''),
    frame('message_delta', { delta: { stop_reason: STOP_REASONS[finish] }, usage: output }) +
      frame('message_stop'),
  ]
}
