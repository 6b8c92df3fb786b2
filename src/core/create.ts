import type { Tacit } from './context.ts'
import type { Problem } from './store/problems.ts'
import { Store } from './store/store.ts'
import { PriceSource } from './usage/price-source.ts'

export interface Options extends Partial<Omit<Tacit, 'store'>> {
  /** The harness's home folder. */
  home: string
  onProblem?: (problem: Problem) => void
}

/** Reads and writes nothing until it is used. Without ports it works from the files alone. */
export function createTacit({ home, onProblem, ...ports }: Options): Tacit {
  const now = ports.now ?? Date.now
  return {
    store: new Store(home, now, onProblem),
    row: undefined,
    now,
    model: null,
    sessions: {
      read: async (sessionId, limits) =>
        (await import('./timeline/read-log.ts')).readFromDisk(home, sessionId, limits),
    },
    prices: new PriceSource(),
    signal: new AbortController().signal,
    wake: () => {},
    onProgress: () => {},
    ...ports,
  }
}
