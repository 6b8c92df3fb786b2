import { hash } from 'node:crypto'
import type { Route } from '../base/route.ts'
import type { Fields } from './fields.ts'

// What each agent's reader makes of a log: the messages that a person typed. No reader ever writes.

export interface PastMessage {
  agent: 'dsh' | 'claude-code' | 'codex' | 'specstory'
  sessionId: string
  turn: number
  cwd: string
  saidAt: number
  text: string
  /** The same for every copy of the message. */
  key: string
  /** A second key, for copies that differ in the first. */
  sameAs?: string | undefined
  /** The keys that copies of another kind have. They make those copies, and not this one, count as seen. */
  aliases?: string[]
  /** For the only message of a conversation, a key of its text. */
  task?: string
  /** It may be a copy, so it counts only if no other message has its key. */
  maybeCopy?: boolean
  /** Of a conversation in the harness, whose messages go out on no other. */
  route?: Route
}

export interface PastLog {
  messages: PastMessage[]
  /** Rows that were torn, or of a kind that the reader does not know. */
  skippedRows: number
}

/** Takes a JSON Lines file a row at a time, so that its size does not matter. */
export interface RowReader {
  /** Returns false for a row that it does not know. */
  add(row: Fields): boolean
  messages: PastMessage[]
}

export const keyOf = (...parts: (string | number)[]): string =>
  hash('sha256', parts.join('\0'), 'base64url').slice(0, 22)
