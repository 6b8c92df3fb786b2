// Calls between the harness's thread and the worker thread, in both directions. Each side offers an object of
// functions. A function may return a value, a promise or an async iterable, and gets a signal that the caller can abort.

import { PassThrough } from 'node:stream'

type Functions<T> = { [Name in keyof T]: (input: never, signal: AbortSignal) => unknown }
type InputOf<F> = F extends (input: infer Input, signal: AbortSignal) => unknown ? Input : never
type ItemOf<F> = F extends (...args: never[]) => AsyncIterable<infer Item> ? Item : never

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

const isStream = (value: unknown): value is AsyncIterable<unknown> =>
  typeof value === 'object' && value !== null && Symbol.asyncIterator in value

export class Channel<Remote extends Functions<Remote>> {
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

  call<Name extends keyof Remote & string>(
    name: Name,
    input: InputOf<Remote[Name]>,
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Remote[Name]>>> {
    return this.#request(name, input, signal) as Promise<Awaited<ReturnType<Remote[Name]>>>
  }

  /** Calls a function that returns an async iterable. Its items come first, even if it then throws. */
  async *stream<Name extends keyof Remote & string>(
    name: Name,
    input: InputOf<Remote[Name]>,
    signal?: AbortSignal,
  ): AsyncGenerator<ItemOf<Remote[Name]>> {
    const items = new PassThrough({ objectMode: true })
    const done = this.#request(name, input, signal, (item) => items.write(item))
    void Promise.allSettled([done]).then(() => items.end())
    yield* items
    await done
  }

  /** The other side is gone: calls to it fail, and the work that it asked for is aborted. */
  close(error: Error): void {
    for (const { reject } of this.#pending.values()) reject(error)
    for (const controller of this.#serving.values()) controller.abort()
  }

  async #request(
    name: string,
    input: unknown,
    signal?: AbortSignal,
    onItem?: (item: unknown) => void,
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
    else if (packet.type === 'item') pending?.onItem?.(packet.value)
    else pending?.resolve(packet.value)
  }

  /** Never rejects. */
  async #serve(id: number, name: string, input: unknown): Promise<void> {
    const controller = new AbortController()
    this.#serving.set(id, controller)
    try {
      const result: unknown = await Reflect.get(this.#local, name)(input, controller.signal)
      if (isStream(result))
        for await (const value of result) this.#port.postMessage({ id, type: 'item', value })
      this.#port.postMessage({ id, type: 'result', value: isStream(result) ? undefined : result })
    } catch (error) {
      const given: unknown = Object(error).message
      const message = typeof given === 'string' ? given : 'Unknown error'
      this.#port.postMessage({ id, type: 'error', message })
    } finally {
      this.#serving.delete(id)
    }
  }
}
