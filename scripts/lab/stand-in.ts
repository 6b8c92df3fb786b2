import { once } from 'node:events'
import { createServer } from 'node:http'
import type { IncomingHttpHeaders, Server, ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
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

interface Body {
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
  body: Body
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

function stream(response: ServerResponse, request: Request, { text, tool, noUsage, fault }: Reply): void {
  const send = (chunk: object): boolean => response.write(`data: ${JSON.stringify(chunk)}\n\n`)
  const args = typeof tool?.args === 'string' ? tool.args : JSON.stringify(tool?.args)
  const call = tool && {
    index: 0,
    id: `call-${Math.random().toString(36).slice(2)}`,
    type: 'function',
    function: { name: tool.name ?? request.kind, arguments: args },
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  send({ choices: [{ index: 0, delta: { role: 'assistant', content: text, tool_calls: call && [call] } }] })
  if (fault === 'hang') return
  if (fault === 'cut') return void response.end()
  const tokens = (characters: number): number => Math.ceil(characters / 4)
  const usage = {
    prompt_tokens: tokens(JSON.stringify(request.body).length),
    prompt_cache_hit_tokens: tokens(request.system.length),
    completion_tokens: tokens((text ?? args ?? '').length) + 20,
    completion_tokens_details: { reasoning_tokens: 20 },
  }
  if (!noUsage) request.served = usage
  send({
    choices: [{ index: 0, delta: {}, finish_reason: tool ? 'tool_calls' : 'stop' }],
    usage: request.served,
  })
  response.end('data: [DONE]\n\n')
}

/** A scripted stand-in for the model, on loopback. It is no model: `script.ts` has all that it knows. */
export class StandIn {
  readonly requests: Request[] = []
  /** Asked first. Where it gives nothing, the script answers. */
  respond: Responder = () => undefined
  readonly #server: Server = createServer((incoming, response) => {
    json(incoming)
      .then((body) => this.#answer(body as Body, incoming.headers, response))
      .catch(() => response.destroy())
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

  async #answer(body: Body, headers: IncomingHttpHeaders, response: ServerResponse): Promise<void> {
    const tool = body.tools?.[0]?.function.name
    const request: Request = {
      kind: tool?.startsWith('record_') ? tool : tool ? 'agent' : 'title',
      system: body.messages.find(({ role }) => role === 'system')?.content ?? '',
      messages: body.messages.filter(({ role }) => role !== 'system'),
      body,
      headers,
    }
    this.requests.push(request)
    const reply: Reply = (await this.respond(request)) ?? scriptedReply(request.kind, request.messages)
    if (!reply.status) return stream(response, request, reply)
    response.writeHead(reply.status, { 'content-type': 'application/json' })
    response.end(
      JSON.stringify({ error: { message: reply.text ?? `The stand-in answered ${reply.status}.` } }),
    )
  }
}
