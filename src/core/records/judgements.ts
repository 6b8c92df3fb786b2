import { DAY_MS } from '../base/calendar.ts'
import type { Route } from '../base/route.ts'
import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'
import type { Named } from './inbox.ts'
import { isListening } from './messages.ts'
import type { Schedule } from './messages.ts'
import type { IsGone, TurnId } from './sources.ts'

// The turns that wait for a judged check, and what the model found in them. All text is masked.

/** What was asked and done in a turn. */
export interface TurnText {
  directives: Named[]
  request: string
  /** An action with a `callId` is a write that has yet to succeed. */
  actions: { text: string; callId?: string }[]
  answer: string
}

export interface TurnToJudge extends TurnId, TurnText, Route {
  at: number
  /** 0 while it runs. */
  endedAt: number
  cwd: string
  agent: string
  /** The turn's end waits for the verdict. */
  awaited?: boolean
}

export type WaitingTurn = TurnToJudge & Schedule

/** A turn that was not judged within a day is dropped. A finding is shown for a week, and then loses its words. */
const WAITS_MS = DAY_MS
const SHOWN_MS = 7 * DAY_MS

function turnsWhere({ store }: Tacit, condition: string, ...values: (string | number)[]): WaitingTurn[] {
  return store
    .all<Schedule & { data: string }>(`SELECT * FROM turnsToJudge WHERE ${condition} ORDER BY id`, ...values)
    .map(({ data, ...schedule }) => ({ ...(JSON.parse(data) as TurnToJudge), ...schedule }))
}

/** A conversation has one at most. */
export const openTurn = (tacit: Tacit, sessionId: string): WaitingTurn | undefined =>
  turnsWhere(tacit, 'sessionId = ? AND dueAt IS NULL', sessionId)[0]

/** It replaces the conversation's open turn, which was stopped if it is another. An ended turn is due at once. */
export function saveTurn(tx: Transaction, toJudge: TurnToJudge): void {
  const { sessionId, turn, at, endedAt } = toJudge
  dropOpenTurn(tx, sessionId)
  const sql = 'INSERT OR IGNORE INTO turnsToJudge VALUES (NULL, ?, ?, ?, ?, ?, 0, NULL)'
  tx.run(sql, sessionId, turn, at, JSON.stringify(toJudge), endedAt || null)
  if (endedAt) tx.changed('queue')
}

export function dropOpenTurn(tx: Transaction, sessionId: string): void {
  tx.run('DELETE FROM turnsToJudge WHERE sessionId = ? AND dueAt IS NULL', sessionId)
}

/** The ended turns that the settings allow to be sent now. */
export const allowedJudgements = (tacit: Tacit): WaitingTurn[] =>
  isListening(tacit) ? turnsWhere(tacit, 'dueAt IS NOT NULL AND at > ?', tacit.now() - WAITS_MS) : []

export function deleteWaitingTurn(tx: Transaction, id: number): void {
  tx.run('DELETE FROM turnsToJudge WHERE id = ?', id)
}

/** One directive in one turn that the model read. A turn that it did not read has none, and so is not counted as clean. */
export interface Judgement extends TurnId {
  id: number
  directiveId: string
  at: number
  /** 0 again once the user has denied it. */
  broken: 0 | 1
  quote: string
  why: string
  told: 0 | 1
  reply: 'agreed' | 'denied' | null
}

export function recordVerdict(
  tx: Transaction,
  { directiveId, sessionId, turn, at, quote, why }: Omit<Judgement, 'id' | 'broken' | 'told' | 'reply'>,
): void {
  const sql = 'INSERT OR IGNORE INTO judgements VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 0, NULL, NULL)'
  tx.run(sql, directiveId, sessionId, turn, at, Number(quote !== ''), quote, why)
}

export const judgementsIn = ({ store }: Tacit, sessionId: string, turn: number): Judgement[] =>
  store.all('SELECT * FROM judgements WHERE sessionId = ? AND turn = ?', sessionId, turn)

export const judgedBreachesIn = ({ store }: Tacit, sessionId: string): Judgement[] =>
  store.all('SELECT * FROM judgements WHERE broken AND sessionId = ?', sessionId)

export const breachesBetween = ({ store }: Tacit, from: number, to: number): Judgement[] =>
  store.all('SELECT * FROM judgements WHERE broken AND at >= ? AND at < ? ORDER BY id', from, to)

/** The breaches whose words are still kept, oldest first. */
export const recentBreaches = (tacit: Tacit): Judgement[] =>
  breachesBetween(tacit, tacit.now() - SHOWN_MS, Number.MAX_SAFE_INTEGER)

export function judgedSince(
  { store }: Tacit,
  id: string,
  time: number,
): Record<'turns' | 'broken' | 'told', number> {
  const sql = `SELECT count(*) AS turns, total(broken) AS broken, total(told) AS told
    FROM judgements WHERE directiveId = ? AND at >= ?`
  return store.get(sql, id, time) ?? { turns: 0, broken: 0, told: 0 }
}

/** An agreed breach waits until the agent is told. A denied one keeps no words. */
export function recordReply(tx: Transaction, id: number, reply: 'agreed' | 'denied', now: number): void {
  const effect = reply === 'agreed' ? 'told = 0' : `broken = 0, quote = '', why = ''`
  tx.run(`UPDATE judgements SET reply = ?, repliedAt = ?, ${effect} WHERE id = ?`, reply, now, id)
}

export function recordTold(tx: Transaction, breaches: readonly Judgement[], told = true): void {
  for (const { id } of breaches) tx.run('UPDATE judgements SET told = ? WHERE id = ?', Number(told), id)
}

/** How many of the user's latest replies since `time` were denials. */
export function denialsRunning({ store }: Tacit, id: string, time: number): number {
  const sql = `SELECT reply FROM judgements WHERE directiveId = ? AND at >= ? AND reply IS NOT NULL
    ORDER BY repliedAt DESC, id DESC`
  const replies = store.column(sql, id, time)
  const agreed = replies.indexOf('agreed')
  return agreed < 0 ? replies.length : agreed
}

export function expireJudgedText(tx: Transaction, now: number): void {
  tx.run('DELETE FROM turnsToJudge WHERE at <= ?', now - WAITS_MS)
  tx.run(`UPDATE judgements SET quote = '', why = '' WHERE broken AND quote != '' AND at < ?`, now - SHOWN_MS)
}

export function forgetJudgements(tacit: Tacit, tx: Transaction, isGone: IsGone): void {
  // A waiting turn goes with its conversation, even if the log did not have it yet.
  for (const waiting of turnsWhere(tacit, 'true'))
    if (isGone({ ...waiting, turn: 0 }) || waiting.directives.some(({ id }) => isGone({ directiveId: id })))
      deleteWaitingTurn(tx, waiting.id)
  for (const { id } of tacit.store.all<Judgement>('SELECT * FROM judgements').filter(isGone))
    tx.run('DELETE FROM judgements WHERE id = ?', id)
}
