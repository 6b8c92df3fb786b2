import type { RowGap } from '../base/settings.ts'
import type { Store } from '../store/store.ts'
import type { ConversationsPort } from '../timeline/port.ts'
import type { ModelPort } from './model-port.ts'
import type { PricesPort } from './prices-port.ts'
import type { ProcessState } from './process-state.ts'

export interface Progress {
  done: number
  total: number
}

/** What every feature works with: the store, the four ports, and the process's own state and lifetime. */
export interface Tacit {
  store: Store
  /** The `config` of the profile's YAML row, unchecked. */
  row: unknown
  /** What the YAML row may set but this process could not read. The harness itself always has the whole row. */
  rowGap?: RowGap | undefined
  /** The harness profile that the `tacit` command reports on. Unset in the harness's own process. */
  profile?: { name: string; disabled: boolean }
  /** Set on a copy that gathers one call's input. Workspaces that never used this provider are then left out. */
  sendingTo?: string | undefined
  now: () => number
  /** Null in a process that cannot call a model. */
  model: ModelPort | null
  conversations: ConversationsPort
  prices: PricesPort
  state: ProcessState
  /** Aborted when the process is stopping: open calls end, and no new one starts. */
  signal: AbortSignal
  onProgress(progress: Progress): void
}
