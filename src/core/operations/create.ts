import { conversationsOnDisk } from '../agents/dsh/conversations.ts'
import { newProcessState } from '../context/process-state.ts'
import type { Tacit } from '../context/tacit.ts'
import { syncBlocks } from '../directives/agents-md.ts'
import { reviewDirectives } from '../directives/settle.ts'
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
    // Trials, tests and recurrence are counted from the journal, so they follow it in the same transaction.
    beforeCommit: (tx, changed) => changed.has('journal') && reviewDirectives(tacit, tx),
    afterCommit(changed) {
      if (changed.has('directives')) store.attempt(() => syncBlocks(tacit))
      if (changed.has('queue') || changed.has('settings') || changed.has('urgent'))
        wake?.(changed.has('urgent'))
    },
  })
  const tacit: Tacit = {
    store,
    row: undefined,
    now,
    model: null,
    conversations: conversationsOnDisk(home),
    prices: new PriceSource(),
    state: newProcessState(),
    signal: new AbortController().signal,
    onProgress: () => {},
    ...ports,
  }
  return tacit
}
