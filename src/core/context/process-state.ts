import type { Language } from '../base/i18n/translate.ts'
import type { Route } from '../base/route.ts'

export interface Held {
  id: string
  text: string
  /** When the hold-back test began whose draw this is. */
  test?: number | undefined
}

/** A conversation's steering, as fixed at its first assembly. After that it can only lose directives. */
export interface Frozen {
  /** Kept whole, so that a later release's preamble cannot change a running conversation's bytes. */
  text: string
  held: Held[]
  withheld: Held[]
  /** Sent as an appended message by `/tacit remember`; `sent` once the conversation has it. */
  remembered: (Held & { sent: boolean })[]
  frozenAt: number
  /** The conversation that made the draw. Its forks and subagents count as one with it. */
  family: string
}

/** A rewrite that can still be applied or rated. */
export interface Rewrite {
  kinds: string[]
  route: Route | undefined
  /** Where the draft was written. Either may be empty. */
  sessionId: string
  cwd: string
  applied?: { sessionId: string; at: number; verified: boolean }
}

/** All that Tacit keeps in memory between operations. It is lost when the process exits. */
export interface ProcessState {
  /** Steering that is not on disk yet: a prompt assembly cannot wait for the lock, and the disk may be full. */
  unsavedSteering: Map<string, Frozen>
  rewrites: Map<string, Rewrite>
  /** By conversation, the language of the page that last showed it. */
  pageLanguages: Map<string, Language>
  /** Each `provider/model/effort` that was refused as unsupported. */
  refusedEfforts: Set<string>
}

export function newProcessState(): ProcessState {
  return {
    unsavedSteering: new Map(),
    rewrites: new Map(),
    pageLanguages: new Map(),
    refusedEfforts: new Set(),
  }
}
