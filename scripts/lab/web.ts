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
  readonly url: string
  readonly process: Started

  private constructor(url: string, started: Started) {
    this.url = url
    this.process = started
  }

  static async attach(started: Started): Promise<Web> {
    const { child, output } = started
    const url = await until('dsh web to listen', () => {
      if (child.exitCode !== null) throw new Error(`dsh web ended:\n${output.stdout}${output.stderr}`)
      return /dsh web: (http:\/\/[^\s/]+)/.exec(output.stdout)?.[1]
    })
    return new Web(url, started)
  }

  /** A method of the harness. */
  async rpc<T>(method: string, payload: object): Promise<T> {
    const { result } = await this.#post<{ result: { ok: boolean; value: T } }>(method, {
      type: 'client-request',
      rpcId: randomUUID(),
      method,
      payload,
    })
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result)}`)
    return result.value
  }

  /** A route of Tacit's. */
  route<N extends Name>(name: N, input: Input<N>): Promise<Answer<N>> {
    return this.#post(`tacit/${name}`, input)
  }

  /** The same, throwing on a failure. */
  async ask<N extends Name>(name: N, input: Input<N>): Promise<Success<N>> {
    const answer = await this.route(name, input)
    if (!answer.ok) throw new Error(`${name}: ${answer.code} ${answer.detail}`)
    return answer
  }

  /** Starts a conversation, and answers its id. */
  async open(path: string): Promise<string> {
    const { workspace } = await this.rpc<{ workspace: { workspaceId: string } }>('workspace.create', { path })
    return (await this.rpc<{ sessionId: string }>('session.create', { workspaceId: workspace.workspaceId }))
      .sessionId
  }

  async events(sessionId: string): Promise<LoggedEvent[]> {
    const { events } = await this.rpc<{ events: { event: LoggedEvent }[] }>('session.history', {
      sessionId,
      maxMessages: 500,
    })
    return events.map(({ event }) => event)
  }

  async send(sessionId: string, text: string, mode: 'queue' | 'steer' = 'queue'): Promise<void> {
    await this.rpc('session.prompt', { sessionId, mode, content: [{ type: 'text', text }] })
  }

  /** Plays one whole turn, and answers how it ended: `completed` if all went well. */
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
      args: { agentId: sessionId, line, images: [] },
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

  async #post<T>(path: string, body: unknown): Promise<T> {
    const response = await fetch(`${this.url}/api/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    })
    return (await response.json()) as T
  }
}
