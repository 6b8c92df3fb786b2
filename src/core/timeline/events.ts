import type { Tokens } from '../base/totals.ts'

/** What the fold understands. Each agent's reader turns its own log rows into these. */
export type Event =
  | { kind: 'turn-start'; turn: number; seq: number; time: number }
  | { kind: 'turn-end'; reason: string; time: number }
  | { kind: 'prompt' | 'note' | 'system'; text: string }
  | { kind: 'route'; provider: string; model: string; system: string | undefined }
  | { kind: 'answer'; id: string; text: string; usage: Tokens; provider?: string; model?: string }
  | { kind: 'tool-call'; name: string; args: string }
  | { kind: 'count'; counter: 'steps' | 'toolErrors' | 'retries' | 'compactions' }
  | { kind: 'inherited-end'; seq: number }
