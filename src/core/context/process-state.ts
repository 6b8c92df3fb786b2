import type { HookAgent } from '../agents/names.ts'
import type { Language } from '../base/i18n/translate.ts'
import type { Route } from '../base/route.ts'

export interface Held {
  id: string
  text: string
  /** When the hold-back test began whose draw this is. */
  test?: number | undefined
}

/** Where a step is in its conversation. Both count from 1. */
export interface Position {
  turn: number
  step: number
}

/** One thing that changed what the agent has beside its system prompt. */
export type Told = { turn: number } & (
  | { kind: 'compaction' }
  | { kind: 'file'; id: string; text: string }
  | { kind: 'said'; id: string; text: string; telling: number }
  /** The user's own message took it back. If it returns, the agent must be told, even of a line of its system prompt. */
  | { kind: 'overruled'; id: string; change: string }
  | { kind: 'noted' | 'withdrawn'; id: string; text: string; step: number }
)

/** What a conversation began with, and what its agent has been told since. */
export interface Steering {
  /** Set for an agent whose system prompt Tacit cannot change. It has every rule from a note, and `text` is empty. */
  agent?: HookAgent | undefined
  /** Empty in an excluded or forgotten workspace. */
  cwd: string
  /** The part of the system prompt. It is kept whole, so that a later release's preamble cannot change its bytes. */
  text: string
  /** The lines of `text`, which can only lose some. */
  held: Held[]
  /** The distilled directives that it began with. */
  began: Held[]
  withheld: Held[]
  /** Oldest first. */
  told: Told[]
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
export class ProcessState {
  /** Steering that is not on disk yet: a prompt assembly cannot wait for the lock, and the disk may be full. */
  readonly unsavedSteering = new Map<string, Steering>()
  readonly rewrites = new Map<string, Rewrite>()
  /** By conversation, the language of the page that last showed it. */
  readonly pageLanguages = new Map<string, Language>()
  /** Each `provider/model/effort` that was refused as unsupported. */
  readonly refusedEfforts = new Set<string>()
}
