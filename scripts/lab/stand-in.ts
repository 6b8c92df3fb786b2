import { once } from 'node:events'
import { createServer } from 'node:http'
import type { IncomingHttpHeaders, IncomingMessage, Server, ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { asChatBody, messagesStream } from './messages-protocol.ts'
import type { MessagesBody } from './messages-protocol.ts'
import { responsesAsChat, responsesStream } from './responses-protocol.ts'
import type { ResponsesBody } from './responses-protocol.ts'
import { scriptedReply } from './script.ts'

export interface WireMessage {
  role: string
  content: string | null
}

export interface WireUsage {
  prompt_tokens: number
  completion_tokens: number
  prompt_cache_hit_tokens: number
  completion_tokens_details: { reasoning_tokens: number }
}

export interface Body {
  model: string
  messages: WireMessage[]
  tools?: { function: { name: string } }[]
  max_tokens?: number
}

export interface Request {
  /** `agent`, `title`, or the name of the tool that one of Tacit's calls offers, such as `record_analysis`. */
  kind: string
  system: string
  /** Without the system prompt. */
  messages: WireMessage[]
  /** In the form of the chat protocol, whichever was spoken. */
  body: Body
  protocol: keyof typeof PROTOCOLS
  headers: IncomingHttpHeaders
  /** The usage block that was sent back, if one was. */
  served?: WireUsage
}

export interface Reply {
  text?: string
  /** A tool call. Without a name it is the one tool that was offered; a string is sent as it is. */
  tool?: { name?: string; args: object | string }
  /** An HTTP error. */
  status?: number
  noUsage?: boolean
  /** Ends the stream early, or never. */
  fault?: 'cut' | 'hang'
}

export type Responder = (request: Request) => Reply | undefined | Promise<Reply | undefined>

/** One reply, before it is put in the form of a protocol. */
export interface Completion {
  text: string | undefined
  call: { id: string; name: string; arguments: string } | undefined
  finish: 'stop' | 'tool_calls' | 'length'
  usage: WireUsage | undefined
}

function complete(request: Request, { text, tool, noUsage, fault }: Reply): Completion {
  const call = tool && {
    id: `call-${Math.random().toString(36).slice(2)}`,
    name: tool.name ?? request.kind,
    arguments: typeof tool.args === 'string' ? tool.args : JSON.stringify(tool.args),
  }
  const tokens = (characters: number): number => Math.ceil(characters / 4)
  const usage = {
    prompt_tokens: tokens(JSON.stringify(request.body).length),
    prompt_cache_hit_tokens: tokens(request.system.length),
    completion_tokens: tokens((text ?? call?.arguments ?? '').length) + 20,
    // The Messages protocol does not report thinking apart from the rest of the output.
    completion_tokens_details: { reasoning_tokens: request.protocol === 'chat' ? 20 : 0 },
  }
  return { text, call, finish: call ? 'tool_calls' : 'stop', usage: noUsage || fault ? undefined : usage }
}

function chatStream({ text, call, finish, usage }: Completion): [content: string, end: string] {
  const frame = (chunk: object): string => `data: ${JSON.stringify(chunk)}\n\n`
  const tool_calls = call && [
    { index: 0, id: call.id, type: 'function', function: { name: call.name, arguments: call.arguments } },
  ]
  return [
    frame({ choices: [{ index: 0, delta: { role: 'assistant', content: text, tool_calls } }] }),
    `${frame({ choices: [{ index: 0, delta: {}, finish_reason: finish }], usage })}data: [DONE]\n\n`,
  ]
}

const PROTOCOLS = {
  chat: { read: (sent: unknown) => sent as Body, stream: chatStream },
  messages: { read: (sent: unknown) => asChatBody(sent as MessagesBody), stream: messagesStream },
  responses: { read: (sent: unknown) => responsesAsChat(sent as ResponsesBody), stream: responsesStream },
}

function stream(response: ServerResponse, request: Request, reply: Reply): void {
  const completion = complete(request, reply)
  const [content, end] = PROTOCOLS[request.protocol].stream(completion)
  if (completion.usage) request.served = completion.usage
  response.writeHead(200, { 'content-type': 'text/event-stream' }).write(content)
  if (reply.fault !== 'hang') response.end(reply.fault ? '' : end)
}

/** An agent's command takes Tacit's messages as one, and puts others of its own around it. */
function ownMessages(messages: readonly WireMessage[]): WireMessage[] {
  const prompt = messages.findLast(({ role }) => role === 'user')?.content ?? ''
  return prompt.split('\n\n').map((content) => ({ role: 'user', content }))
}

/** A scripted stand-in for the model, on loopback. Its replies come from the fixed rules in `script.ts`. */
export class StandIn {
  readonly requests: Request[] = []
  /** Asked first. If it returns nothing, the script replies. */
  respond: Responder = () => undefined
  readonly #server: Server = createServer((incoming, response) => {
    // Newer harnesses also ask for a list of models, and use their own when there is none.
    if (incoming.method !== 'POST') response.writeHead(404).end()
    else this.#answer(incoming, response).catch(() => response.destroy())
  })

  static async start(): Promise<StandIn> {
    const standIn = new StandIn()
    await once(standIn.#server.listen(0, '127.0.0.1'), 'listening')
    return standIn
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`
  }

  of(kind: string): Request[] {
    return this.requests.filter((request) => request.kind === kind)
  }

  /** The calls that Tacit made. */
  get tacitCalls(): Request[] {
    return this.requests.filter(({ kind }) => kind.startsWith('record_'))
  }

  async stop(): Promise<void> {
    this.#server.close().closeAllConnections()
    await once(this.#server, 'close')
  }

  async #answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const protocol = (/\/(messages|responses)(?:\?|$)/.exec(incoming.url ?? '')?.[1] ??
      'chat') as Request['protocol']
    const body = PROTOCOLS[protocol].read(await json(incoming))
    const system = body.messages.find(({ role }) => role === 'system')?.content ?? ''
    // Through another agent's command, Tacit can offer no tool: it asks for the tool's arguments as text.
    const asText = /only the arguments of (record_\w+)/.exec(system)?.[1]
    const tool = asText ?? body.tools?.[0]?.function.name
    const messages = body.messages.filter(({ role }, index) => role !== 'system' || index > 0)
    const request: Request = {
      kind: tool?.startsWith('record_') ? tool : tool ? 'agent' : 'title',
      system,
      messages: asText ? ownMessages(messages) : messages,
      body,
      protocol,
      headers: incoming.headers,
    }
    this.requests.push(request)
    const reply: Reply = (await this.respond(request)) ?? scriptedReply(request.kind, request.messages)
    if (asText && reply.tool && !reply.tool.name)
      return stream(response, request, { text: JSON.stringify(reply.tool.args) })
    if (!reply.status) return stream(response, request, reply)
    response.writeHead(reply.status, { 'content-type': 'application/json' })
    response.end(
      JSON.stringify({ error: { message: reply.text ?? `The stand-in answered ${reply.status}.` } }),
    )
  }
}
