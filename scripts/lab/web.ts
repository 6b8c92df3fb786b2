import { randomUUID } from 'node:crypto'
import type { Answer, Input, Name, Success } from '../../src/core/operations/table.ts'
import { until } from './processes.ts'
import type { Started } from './processes.ts'

export interface LoggedEvent {
  type: string
  time: number
  data: Record<string, unknown>
}

/** A running `dsh web`, driven through the API that its own page uses. */
export class Web {
  /** The origin, for requests. */
  readonly url: string
  /** The address that the harness printed, for a browser. From 0.1.2 it holds the login token. */
  readonly address: string
  /** Empty for a harness without a login. */
  readonly cookie: string
  readonly process: Started
  /** Set once a method turns out to have its newer name. */
  #hasRemotes = false

  private constructor(address: string, cookie: string, started: Started) {
    this.url = new URL(address).origin
    this.address = address
    this.cookie = cookie
    this.process = started
  }

  static async attach(started: Started): Promise<Web> {
    const { child, output } = started
    const address = await until('dsh web to listen', () => {
      if (child.exitCode !== null) throw new Error(`dsh web ended:\n${output.stdout}${output.stderr}`)
      return /dsh web: (http:\S+)\s/.exec(output.stdout)?.[1]
    })
    const login = new URL(address).search ? await fetch(address, { redirect: 'manual' }) : undefined
    const cookies = login?.headers.getSetCookie().map((line) => line.split(';')[0]) ?? []
    return new Web(address, cookies.join('; '), started)
  }

  /**
   * Calls a method of the harness by its 0.1.0 name. From 0.1.2 `session.create` is `session/create`, which takes
   * the payload, with `added`, as its `request` argument.
   */
  async rpc<T>(method: string, payload: object, added: object = {}): Promise<T> {
    const isRenamed = this.#hasRemotes && method.includes('.')
    const name = isRenamed ? method.replace('.', '/') : method
    const response = await this.#post(name, {
      type: 'client-request',
      rpcId: randomUUID(),
      method: name,
      payload: isRenamed ? { args: { request: { ...payload, ...added } } } : payload,
    })
    if (response.status === 404 && name.includes('.')) {
      this.#hasRemotes = true
      return this.rpc(method, payload, added)
    }
    if (!response.ok) throw new Error(`${name}: HTTP ${response.status} ${await response.text()}`)
    const { result } = (await response.json()) as { result: { ok: boolean; value: T } }
    if (!result.ok) throw new Error(`${name}: ${JSON.stringify(result)}`)
    return result.value
  }

  /** A route of Tacit's. */
  async route<N extends Name>(name: N, input: Input<N>): Promise<Answer<N>> {
    return (await (await this.#post(`tacit/${name}`, input)).json()) as Answer<N>
  }

  /** The same, throwing on a failure. */
  async ask<N extends Name>(name: N, input: Input<N>): Promise<Success<N>> {
    const answer = await this.route(name, input)
    if (!answer.ok) throw new Error(`${name}: ${answer.code} ${answer.detail}`)
    return answer
  }

  /** Starts a conversation, and returns its id. */
  async open(path: string): Promise<string> {
    const { workspace } = await this.rpc<{ workspace: { workspaceId: string } }>('workspace.create', { path })
    return (await this.rpc<{ sessionId: string }>('session.create', { workspaceId: workspace.workspaceId }))
      .sessionId
  }

  async events(sessionId: string): Promise<LoggedEvent[]> {
    type Rows = { event: LoggedEvent }[]
    const maxMessages = 500
    const history = await this.rpc<{ events: Rows }>('session.history', { sessionId, maxMessages }).catch(
      (error: unknown) => {
        if (!this.#hasRemotes) throw error
      },
    )
    if (history) return history.events.map(({ event }) => event)
    const { asOfSeq } = await this.rpc<{ asOfSeq: number }>('session.projections', { sessionId })
    const page = { address: { kind: 'session', sessionId }, throughSeq: asOfSeq, maxMessages }
    return (await this.rpc<{ records: Rows }>('session.page', page)).records.map(({ event }) => event)
  }

  async send(sessionId: string, text: string, mode: 'queue' | 'steer' = 'queue'): Promise<void> {
    await this.rpc(
      'session.prompt',
      { sessionId, mode, content: [{ type: 'text', text }] },
      { requestId: randomUUID() },
    )
  }

  /** Plays one whole turn, and returns how it ended: `completed` if all went well. */
  async say(sessionId: string, text: string): Promise<string> {
    const ends = async (): Promise<LoggedEvent[]> =>
      (await this.events(sessionId)).filter(({ type }) => type === 'turn/end')
    const before = (await ends()).length
    await this.send(sessionId, text)
    const { data } = await until('the turn to end', async () => (await ends())[before], 600_000)
    return (data['reason'] as { kind: string }).kind
  }

  async command(sessionId: string, line: string): Promise<{ kind: string; text: string }> {
    const { result } = await this.rpc<{ result: { kind: string; text: string } }>('commands/execute', {
      args: { agentId: sessionId, line, [this.#hasRemotes ? 'submittedAttachments' : 'images']: [] },
    })
    return result
  }

  /** Waits until Tacit has worked off its queue. */
  async settled(): Promise<void> {
    await until("Tacit's queue to empty", async () => (await this.ask('state', {})).queued.jobs === 0)
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    this.process.child.kill(signal)
    await this.process.finished
  }

  #post(path: string, body: unknown): Promise<Response> {
    return fetch(`${this.url}/api/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', cookie: this.cookie },
      body: JSON.stringify(body),
    })
  }
}
