import type { Route } from '../base/route.ts'
import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'
import { clearFailingCalls } from './failing-calls.ts'
import { settingsOf, whatIsUnreadable } from './settings/settings.ts'
import type { TurnId } from './sources.ts'

// The user's messages that wait for listening. A row is deleted as soon as its answer is stored.

/** Where and when the user said something. */
export interface Place extends TurnId {
  cwd: string
  saidAt: number
}

/** When a waiting message or a queued job is next tried. */
export interface Schedule {
  id: number
  dueAt: number
  /** The tries used, with one that is in progress. */
  tries: number
  /** If it waits for money: what the call that a dollar limit refused could have cost. */
  neededUsd: number | null
}

export const MAX_TRIES = 3

export interface Message extends Place, Route, Omit<Schedule, 'dueAt'> {
  agent: string
  /** The user's own words, masked. */
  text: string
  /** The turn that the message answers, or 0 for a first message. */
  repliesTo: number
  correction: 0 | 1
  /** The branch that was checked out when it was said; empty if none was. */
  branch: string
  /** Empty for a message that points at the agent's answer, whose end is then read from the log. */
  lastAnswer: string | null
  /** For a message from a hook: the agent's log, and its own id for the turn that the message answers. Else empty. */
  logPath: string
  logTurn: string
  /** It is listened to at once. */
  cued: 0 | 1
  /** Null while it looks like a script's task, which is not listened to again. */
  dueAt: number | null
  /** The code of the latest failure. */
  failure: string
}

export type WaitingMessage = Message & Schedule

export function addMessage(
  tx: Transaction,
  message: Omit<Message, 'id' | 'tries' | 'failure' | 'neededUsd'>,
): void {
  tx.save('messages', { ...message, id: null, tries: 0, failure: '' })
  if (message.dueAt !== null) tx.changed(message.cued ? 'urgent' : 'queue')
}

/** Oldest first, without the tasks of scripts. */
export function waitingMessages({ store }: Tacit): WaitingMessage[] {
  return store.all('SELECT * FROM messages WHERE dueAt IS NOT NULL ORDER BY id')
}

export function allMessages({ store }: Tacit): Message[] {
  return store.all('SELECT * FROM messages ORDER BY id')
}

/** Returns how many of them were still there. */
export function deleteMessages(tx: Transaction, messages: readonly Pick<Message, 'id'>[]): number {
  const ids = JSON.stringify(messages.map(({ id }) => id))
  return tx.run('DELETE FROM messages WHERE id IN (SELECT value FROM json_each(?))', ids)
}

/** The tables whose rows have a `Schedule`. */
export type QueueTable = 'messages' | 'queue' | 'turnsToJudge'

/** Only a message keeps its `failure`, which the user is shown. */
export function reschedule(tx: Transaction, table: QueueTable, schedule: Schedule, failure: string): void {
  const { id, tries, dueAt, neededUsd } = schedule
  tx.run(`UPDATE ${table} SET tries = ?, dueAt = ?, neededUsd = ? WHERE id = ?`, tries, dueAt, neededUsd, id)
  if (table === 'messages') tx.run('UPDATE messages SET failure = ? WHERE id = ?', failure, id)
}

/** Records a headless run's task by its hash. Returns whether a one-turn run began the same way. */
export function noteOpening({ store }: Tacit, tx: Transaction, place: Place, hash: string): boolean {
  const repeated = store.get(
    'SELECT 1 FROM openings WHERE hash = ? AND sessionId != ?',
    hash,
    place.sessionId,
  )
  tx.run('INSERT OR IGNORE INTO openings VALUES (?, ?, ?, ?)', place.sessionId, place.cwd, place.saidAt, hash)
  return repeated !== undefined
}

/** A conversation that goes on is no script, so its first message is listened to after all. */
export function noteGoingOn(tx: Transaction, sessionId: string, dueAt: number): void {
  tx.run('DELETE FROM openings WHERE sessionId = ?', sessionId)
  if (tx.run('UPDATE messages SET dueAt = ? WHERE sessionId = ? AND dueAt IS NULL', dueAt, sessionId) > 0)
    tx.changed('queue')
}

export function forgetOpenings({ store }: Tacit, tx: Transaction, isGone: (place: Place) => boolean): void {
  const all = store.all<Place>('SELECT sessionId, 1 AS turn, cwd, saidAt FROM openings')
  for (const { sessionId } of all.filter(isGone))
    tx.run('DELETE FROM openings WHERE sessionId = ?', sessionId)
}

/** Drops the copies of scripts' tasks from before `time`, keeping the latest hash of each task. */
export function expireScriptCopies(tx: Transaction, time: number): void {
  tx.run('DELETE FROM messages WHERE dueAt IS NULL AND saidAt < ?', time)
  tx.run(
    'DELETE FROM openings WHERE saidAt < ? AND rowid NOT IN (SELECT max(rowid) FROM openings GROUP BY hash)',
    time,
  )
}

/** A message with no tries left waits in the inbox until the user retries it. */
export const isParked = ({ tries }: Message): boolean => tries >= MAX_TRIES

/** People set `paused`, `autoAnalyze` and `autoDailyBudget` to stop automatic spending, so each stops listening too. */
export function isListening(tacit: Tacit): boolean {
  const { listen, paused, autoAnalyze, autoDailyBudget } = settingsOf(tacit)
  return listen !== 'off' && autoAnalyze && autoDailyBudget > 0 && !paused && !whatIsUnreadable(tacit)
}

/** The waiting messages that the settings allow to be sent now. */
export function allowedMessages(tacit: Tacit): WaitingMessage[] {
  if (!isListening(tacit)) return []
  const { listen } = settingsOf(tacit)
  return waitingMessages(tacit).filter((message) => !isParked(message) && (listen === 'all' || message.cued))
}

/** Gives parked messages one more try, at once. */
export function retryMessages(tx: Transaction, messages: readonly Message[], now: number): void {
  for (const { id, failure } of messages)
    reschedule(tx, 'messages', { id, tries: MAX_TRIES - 1, dueAt: now, neededUsd: null }, failure)
  if (messages.length === 0) return
  clearFailingCalls(tx)
  tx.changed('urgent')
}

// The hashes of the messages that have been listened to, so that none is sent or paid for twice.

export function heardKeys({ store }: Tacit): Set<string> {
  return new Set(store.column('SELECT key FROM heard'))
}

export function recordHeard(tx: Transaction, keys: readonly string[]): void {
  tx.run('INSERT OR IGNORE INTO heard SELECT value FROM json_each(?)', JSON.stringify(keys))
}

/** The conversation is over, so its messages stop waiting for others to share their call. */
export function hastenMessages(tx: Transaction, sessionId: string, now: number): void {
  tx.run(
    `UPDATE messages SET dueAt = ?1 WHERE sessionId = ?2 AND dueAt > ?1 AND failure = ''`,
    now,
    sessionId,
  )
}
