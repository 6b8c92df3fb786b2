// Calls between the harness's thread and the worker thread, in both directions. Each side offers an object of
// async functions. A function gets one input, a signal that the caller can abort, and a listener for early results.

type Packet = { id: number } & (
  | { type: 'call'; name: string; input: unknown }
  | { type: 'abort' }
  | { type: 'item' | 'result'; value: unknown }
  | { type: 'error'; message: string }
)

/** A `Worker`, or the `parentPort` inside one. */
export interface Port {
  postMessage(packet: Packet): void
  on(event: 'message', listener: (packet: Packet) => void): unknown
}

interface Pending extends PromiseWithResolvers<unknown> {
  onItem: ((item: unknown) => void) | undefined
}

export class Channel<Remote> {
  /** The other side's functions. */
  readonly remote = new Proxy({}, { get: (_, name: string) => this.#call.bind(this, name) }) as Remote
  readonly #port: Port
  readonly #local: object
  readonly #pending = new Map<number, Pending>()
  readonly #serving = new Map<number, AbortController>()
  #lastId = 0

  constructor(port: Port, local: object) {
    this.#port = port
    this.#local = local
    port.on('message', (packet) => this.#receive(packet))
  }

  /** The other side is gone: calls to it fail, and the work that it asked for is aborted. */
  close(error: Error): void {
    for (const { reject } of this.#pending.values()) reject(error)
    for (const controller of this.#serving.values()) controller.abort()
  }

  async #call(
    name: string,
    input: unknown,
    signal?: AbortSignal,
    onItem?: Pending['onItem'],
  ): Promise<unknown> {
    const id = ++this.#lastId
    this.#port.postMessage({ id, type: 'call', name, input })
    const pending = { ...Promise.withResolvers<unknown>(), onItem }
    const abort = (): void => this.#port.postMessage({ id, type: 'abort' })
    this.#pending.set(id, pending)
    if (signal?.aborted) abort()
    signal?.addEventListener('abort', abort)
    try {
      return await pending.promise
    } finally {
      this.#pending.delete(id)
      signal?.removeEventListener('abort', abort)
    }
  }

  #receive(packet: Packet): void {
    const pending = this.#pending.get(packet.id)
    if (packet.type === 'call') void this.#serve(packet.id, packet.name, packet.input)
    else if (packet.type === 'abort') this.#serving.get(packet.id)?.abort()
    else if (packet.type === 'error') pending?.reject(new Error(packet.message))
    else if (packet.type === 'result') pending?.resolve(packet.value)
    else if (pending) Promise.resolve(packet.value).then(pending.onItem).catch(pending.reject)
  }

  /** Never rejects. */
  async #serve(id: number, name: string, input: unknown): Promise<void> {
    const controller = new AbortController()
    this.#serving.set(id, controller)
    try {
      const onItem = (value: unknown): void => this.#port.postMessage({ id, type: 'item', value })
      const value: unknown = await Reflect.get(this.#local, name)(input, controller.signal, onItem)
      this.#port.postMessage({ id, type: 'result', value })
    } catch (error) {
      const given: unknown = Object(error).message
      const message = typeof given === 'string' ? given : 'Unknown error'
      this.#port.postMessage({ id, type: 'error', message })
    } finally {
      this.#serving.delete(id)
    }
  }
}
