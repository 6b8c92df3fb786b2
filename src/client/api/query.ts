import type { Input, Name, Success } from '../../core/operations/table.ts'
import { ask } from './ask.ts'
import type { Refusal } from './ask.ts'

/** Both are absent until the first response. A failed refresh leaves the last data in place. */
export interface Snapshot<N extends Name> {
  data?: Success<N> | undefined
  failure?: Refusal | undefined
}

/** Longer than the 30 s for which core waits on a locked store, so that core's own error arrives first. */
const GIVE_UP_MS = 45_000

/** These read many conversation logs, so no change waits for them. */
const SLOW: Name[] = ['bootstrap-preview']

const shared = new Map<string, unknown>()
const onScreen = new Set<{ name: Name; refresh(): Promise<void> }>()

/** The latest response to one read, shared by every component that shows it. */
export class Query<N extends Name> {
  snapshot: Snapshot<N> = {}
  readonly name: N
  readonly #input: Input<N>
  readonly #key: string
  readonly #listeners = new Set<() => void>()
  readonly #polls = new Set<{ ms: number }>()
  #asked = 0
  #shown = 0
  #answeredAt = 0
  #timer: ReturnType<typeof setTimeout> | undefined

  private constructor(name: N, input: Input<N>, key: string) {
    this.name = name
    this.#input = input
    this.#key = key
  }

  static of<N extends Name>(name: N, input: Input<N>): Query<N> {
    const key = JSON.stringify([name, input])
    if (!shared.has(key)) shared.set(key, new Query(name, input, key))
    return shared.get(key) as Query<N>
  }

  /** The first listener starts the read, and the query is dropped when the last one leaves. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener)
    if (!onScreen.has(this)) {
      onScreen.add(this)
      shared.set(this.#key, this)
      void this.refresh()
    }
    return () => {
      this.#listeners.delete(listener)
      if (this.#listeners.size > 0) return
      onScreen.delete(this)
      shared.delete(this.#key)
    }
  }

  /** Discards a response that arrives after a newer one. */
  readonly refresh = async (): Promise<void> => {
    const ticket = ++this.#asked
    clearTimeout(this.#timer)
    const reply = await ask(this.name, this.#input, AbortSignal.timeout(GIVE_UP_MS))
    if (ticket < this.#shown) return
    this.#shown = ticket
    this.#answeredAt = Date.now()
    this.snapshot = reply.ok ? { data: reply } : { data: this.snapshot.data, failure: reply }
    this.#schedule()
    for (const listener of this.#listeners) listener()
  }

  /** Reads again `ms` after each response, until the returned function is called. Of several polls, the fastest applies. */
  poll(ms: number): () => void {
    const poll = { ms }
    this.#polls.add(poll)
    this.#schedule()
    return () => {
      this.#polls.delete(poll)
      this.#schedule()
    }
  }

  #schedule(): void {
    clearTimeout(this.#timer)
    if (this.#polls.size === 0 || this.#shown < this.#asked) return
    const due = this.#answeredAt + Math.min(...[...this.#polls].map(({ ms }) => ms))
    this.#timer = setTimeout(() => void this.refresh(), Math.max(0, due - Date.now()))
  }
}

export async function refreshAll(): Promise<void> {
  const reads = [...onScreen].map((query) => ({ slow: SLOW.includes(query.name), done: query.refresh() }))
  await Promise.all(reads.filter(({ slow }) => !slow).map(({ done }) => done))
}
