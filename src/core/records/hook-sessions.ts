import type { HookAgent } from '../agents/names.ts'
import type { Tacit } from '../context/tacit.ts'
import type { Database } from '../store/database.ts'
import type { Transaction } from '../store/store.ts'

// The conversations of agents that run each hook in a new process. A row holds ids and numbers, and no text.

export interface HookSession {
  session: string
  agent: HookAgent
  /** The agent's own id for the latest turn, and Tacit's number for it. That is 0 before the first prompt. */
  turnId: string
  turn: number
  /** The turn has yet to enter the journal. */
  running: 0 | 1
  /** The latest turn that was part of a one-shot run, or 0. */
  oneShotTurn: number
  /** When a turn last began or ended. 0 if that was before the agent's hooks last changed. */
  ranAt: number
  /** The store's `latestNews` when the conversation was last brought up to date. */
  seen: string
  /** As JSON, the keys of the lines that the user has been shown. */
  shown: string
}

export function hookSession({ store }: Tacit, sessionId: string): HookSession | undefined {
  return store.get('SELECT * FROM hookSessions WHERE session = ?', sessionId)
}

export const saveHookSession = (tx: Transaction, row: HookSession): void => tx.save('hookSessions', row)

/** A program may have written this turn's message. */
export function isOneShot(tacit: Tacit, sessionId: string, turn: number): boolean {
  return turn <= (hookSession(tacit, sessionId)?.oneShotTurn ?? -1)
}

/** The agent's conversation in `cwd` that had a turn last. */
export function latestSessionIn({ store }: Tacit, agent: string, cwd: string): string | undefined {
  return store.get<{ session: string }>(
    `SELECT session FROM hookSessions JOIN steering USING (session)
     WHERE agent = ? AND frozen ->> 'cwd' = ? AND turnId != '' ORDER BY ranAt DESC LIMIT 1`,
    agent,
    cwd,
  )?.session
}

/** Each conversation's folder. A restore keeps these, while it may take their turns out of the journal. */
export function hookFolders({ store }: Tacit): { session: string; cwd: string }[] {
  return store.all(`SELECT session, frozen ->> 'cwd' AS cwd FROM hookSessions JOIN steering USING (session)`)
}

/** The conversations' latest finished turns, the newest first. */
export function latestHookTurns({ store }: Tacit): { sessionId: string; cwd: string; lastTurnAt: number }[] {
  return store.all(
    `SELECT session AS sessionId, cwd, max(endedAt) AS lastTurnAt FROM hookSessions JOIN turns USING (session)
     GROUP BY session ORDER BY lastTurnAt DESC LIMIT 200`,
  )
}

/** When a hook of the agent's last ran, or 0 if none has since they were installed. */
export function lastHookAt({ store }: Tacit, agent: HookAgent): number {
  return store.column<number>('SELECT max(ranAt) FROM hookSessions WHERE agent = ?', agent)[0] ?? 0
}

export function noteHooksChanged(tx: Transaction, agent: HookAgent): void {
  tx.run('UPDATE hookSessions SET ranAt = 0 WHERE agent = ?', agent)
}

const LATEST_NEWS = `(SELECT coalesce(max(id), 0) FROM changes) || ' ' || (SELECT coalesce(max(id), 0) FROM inbox)`

/** A text that changes with each change to a directive, and each new item in the inbox. */
export function latestNews({ store }: Tacit): string {
  return store.get<{ news: string }>(`SELECT ${LATEST_NEWS} AS news`)?.news ?? ''
}

/** Whether no check waits for the call's outcome, and there is no news. It needs only the database, so little is loaded. */
export function isQuietAfter(database: Database, sessionId: string, callId: string): boolean {
  const sql = `SELECT 1 FROM hookSessions WHERE session = ?1 AND seen = ${LATEST_NEWS}
    AND NOT EXISTS (SELECT 1 FROM watches, json_each(data, '$.calls') WHERE session = ?1 AND key = ?2)
    AND NOT EXISTS (SELECT 1 FROM turnsToJudge WHERE dueAt IS NULL AND instr(data, ?2))`
  return database.all(sql, [sessionId, callId]).length > 0
}
