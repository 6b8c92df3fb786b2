import { harness } from '../agents/registry.ts'
import { ProcessState } from '../context/process-state.ts'
import type { Tacit } from '../context/tacit.ts'
import type { Problem } from '../store/problems.ts'
import { Store } from '../store/store.ts'
import { PriceSource } from '../usage/price-source.ts'

export interface Options extends Partial<Omit<Tacit, 'store' | 'state'>> {
  /** The harness's home folder. */
  home: string
  onProblem?: (problem: Problem) => void
  /** Called after a write that may have given the queue work. `urgent` work should start at once. */
  wake?: (urgent: boolean) => void
}

/** Reads and writes nothing until it is used. Without ports it works from the files alone. */
export function createTacit({ home, onProblem, wake, ...ports }: Options): Tacit {
  const now = ports.now ?? Date.now
  const store = new Store(home, now, {
    onProblem,
    // Loaded at the first write. Loading them at the start adds a tenth to `tacit usage`.
    loadHooks: async () => (await import('./write-hooks.ts')).writeHooks(tacit, wake),
  })
  const tacit: Tacit = {
    store,
    row: undefined,
    now,
    model: null,
    conversations: harness.conversationsOnDisk(home),
    prices: new PriceSource(),
    state: new ProcessState(),
    signal: new AbortController().signal,
    onProgress: () => {},
    ...ports,
  }
  return tacit
}
