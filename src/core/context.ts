import type { ModelPort } from './model/port.ts'
import type { Store } from './store/store.ts'
import type { Limits, Timeline } from './timeline/digest.ts'
import type { PriceSource } from './usage/price-source.ts'

export interface SessionsPort {
  /** A conversation's turns, or null when no such conversation is known. */
  read(sessionId: string, limits: Limits): Promise<Timeline | null>
}

export interface Progress {
  done: number
  total: number
}

export interface RowGap {
  file: string
  cause: 'broken' | 'expression'
  /** Where a broken file stops making sense, or 0. */
  line: number
  keys: string[]
}

/** What every feature works with: the store, the four ports, and the process's own lifetime. */
export interface Tacit {
  store: Store
  /** The `config` of the profile's YAML row, unchecked. */
  row: unknown
  /** What the YAML row may set but this process could not read. The harness itself always has the whole row. */
  rowGap?: RowGap | undefined
  now: () => number
  /** Null in a process that runs outside the harness. */
  model: ModelPort | null
  sessions: SessionsPort
  prices: PriceSource
  /** Aborted when the process is stopping: open calls end, and no new one starts. */
  signal: AbortSignal
  /** Says that the queue may have work. */
  wake(): void
  onProgress(progress: Progress): void
}

/** State that a feature keeps in memory for as long as its `Tacit` lives. */
export function memory<T>(create: () => T): (tacit: Tacit) => T {
  const values = new WeakMap<Tacit, T>()
  return (tacit) => {
    const value = values.get(tacit) ?? create()
    values.set(tacit, value)
    return value
  }
}
