import type { LoggedAction } from './action.ts'
import type { Limits, Timeline } from './digest.ts'

/** One conversation's log, as listed. Its folder is named after the conversation. */
export interface LogFile {
  folder: string
  path: string
  size: number
  changedAt: number
}

export type LogResult = { outcome: 'read'; timeline: Timeline } | { outcome: 'unknown-format' | 'unreadable' }

/** The harness's conversations. It is the only way in which core reads them. */
export interface ConversationsPort {
  /** A conversation's turns, or null when no such conversation is known. */
  read(sessionId: string, limits: Limits): Promise<Timeline | null>
  has(sessionId: string): Promise<boolean>
  /** In no particular order. */
  list(): Promise<LogFile[]>
  readListed(log: LogFile, limits: Limits): Promise<LogResult>
  /** The tool calls of a log that `readListed` could read. Their text is not masked. */
  readActions(log: LogFile): Promise<LoggedAction[]>
}
