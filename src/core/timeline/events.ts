import type { Tokens } from '../base/totals.ts'
import type { Reading } from './signals/classify.ts'

/** The costly part of folding a prompt. It can be done beforehand, and holds only after the same `previous` message. */
export interface PromptReading extends Reading {
  previous: string | null
  masked: string
  /** The length that `masked` was clipped to. */
  limit: number
}

/** What the fold understands. Each agent's reader turns its own log rows into these. */
export type Event =
  | { kind: 'turn-start'; turn: number; seq: number; time: number }
  | { kind: 'turn-end'; reason: string; time: number }
  | { kind: 'prompt'; text: string; reading?: PromptReading }
  | { kind: 'note' | 'system'; text: string }
  | { kind: 'route'; provider: string; model: string; system: string | undefined }
  | { kind: 'answer'; id: string; text: string; usage: Tokens; provider?: string; model?: string }
  | { kind: 'tool-call'; name: string; args: string }
  | { kind: 'count'; counter: 'steps' | 'toolErrors' | 'retries' | 'compactions' }
  | { kind: 'inherited-end'; seq: number }
