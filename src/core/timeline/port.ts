import type { LoggedAction } from './action.ts'
import type { Digest, Limits, Timeline } from './digest.ts'

/** One conversation's log, as listed. Its folder is named after the conversation. */
export interface LogFile {
  folder: string
  path: string
  size: number
  changedAt: number
}

export type LogResult = { outcome: 'read'; timeline: Timeline } | { outcome: 'unknown-format' | 'unreadable' }

/** Whether the latest turns of a conversation, oldest first, are all that a caller needs. */
export type Enough = (latest: readonly Digest[]) => boolean

export const latestTurns =
  (count: number): Enough =>
  (turns) =>
    turns.length >= count

/** The harness's conversations. It is the only way in which core reads them. */
export interface ConversationsPort {
  /**
   * A conversation's turns, or null when no such conversation is known. With `enough`, earlier turns may be
   * left out, and `steered` is not reliable: a log states the system prompt only when it changes.
   */
  read(sessionId: string, limits: Limits, enough?: Enough): Promise<Timeline | null>
  has(sessionId: string): Promise<boolean>
  /** The most recently changed first. */
  list(): Promise<LogFile[]>
  readListed(log: LogFile, limits: Limits): Promise<LogResult>
  /** The tool calls of a log that `readListed` could read. Their text is not masked. */
  readActions(log: LogFile): Promise<LoggedAction[]>
  /** Sends a note of Tacit's to the agent, which then acts on it. False if the conversation is not open here. */
  tell?(sessionId: string, text: string): Promise<boolean>
}
