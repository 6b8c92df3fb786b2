import type { Code } from '../../base/failure.ts'
import { tokenCount } from '../../base/totals.ts'
import type { Tacit } from '../../context/tacit.ts'
import type { Transaction } from '../../store/store.ts'
import { isMessy } from '../../timeline/digest.ts'
import type { Conversation, TurnSummary } from '../../timeline/digest.ts'

/** Whether one source calls the turn corrected. Null while it has given no verdict. */
type Voice = 0 | 1 | null

/** One finished turn, with no text. */
export interface JournalRow {
  turn: number
  /** By the detector, the analysis, a thumbs-down and the user's mark. Each overrules the ones before it. */
  detected: Voice
  judged: Voice
  thumbed: Voice
  marked: Voice
  /** The verdict; null while the user has not answered the turn. */
  corrected: Voice
}

const COLUMNS = 'turn, detected, judged, thumbed, marked, corrected'

const voice = (value: boolean | null): number | null => (value === null ? null : Number(value))

export function journalRow({ store }: Tacit, sessionId: string, turn: number): JournalRow | undefined {
  return store.get<JournalRow>(`SELECT ${COLUMNS} FROM turns WHERE session = ? AND turn = ?`, sessionId, turn)
}

/** Where and when a turn ended. Without `turn`, the conversation's latest. */
export function placeOfTurn(
  { store }: Tacit,
  sessionId: string,
  turn?: number,
): { turn: number; cwd: string; endedAt: number; corrected: Voice } | undefined {
  const sql = `SELECT turn, cwd, endedAt, corrected FROM turns WHERE session = ? AND turn = coalesce(?, turn) ORDER BY turn DESC`
  return store.get(`${sql} LIMIT 1`, sessionId, turn ?? null)
}

export function journalOf({ store }: Tacit, sessionId: string): JournalRow[] {
  return store.all<JournalRow>(`SELECT ${COLUMNS} FROM turns WHERE session = ? ORDER BY turn`, sessionId)
}

/** Each with the reason for which its automatic analysis was skipped, if it was. */
export function correctedTurns({ store }: Tacit, sessionId: string): Map<number, SkipReason | null> {
  const sql = 'SELECT turn, skipped FROM turns WHERE session = ? AND corrected = 1'
  const rows = store.all<{ turn: number; skipped: SkipReason | null }>(sql, sessionId)
  return new Map(rows.map(({ turn, skipped }) => [turn, skipped]))
}

/** A verdict given while the turn was running waits as a note. */
const noted = (by: 'marked' | 'thumbed'): string =>
  `(SELECT 1 FROM notes WHERE session = ?1 AND turn = ?2 AND voice = '${by}')`

/** Recording a turn again keeps its verdicts. `usd` is what its tokens cost, if that is known. */
export function insertTurn(
  tx: Transaction,
  { id, cwd }: Pick<Conversation, 'id' | 'cwd'>,
  turn: TurnSummary,
  usd: number | null,
  detected: boolean | null,
): void {
  tx.run(
    `INSERT INTO turns (session, turn, cwd, endedAt, messy, steered, tokens, usd, detected, marked, thumbed)
     VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ${noted('marked')}, ${noted('thumbed')})
     ON CONFLICT DO UPDATE SET detected = coalesce(excluded.detected, detected)`,
    id,
    turn.turn,
    cwd,
    turn.endedAt,
    Number(isMessy(turn)),
    Number(turn.steered),
    tokenCount(turn.usage),
    usd,
    voice(detected),
  )
  // Only answered turns count towards a verdict.
  if (detected !== null) tx.changed('journal')
}

/** A turn of which only the end was seen. It stays unanswered, so no rate of corrections and no trial counts it. */
export function insertBareTurn(
  tx: Transaction,
  sessionId: string,
  turn: number,
  cwd: string,
  at: number,
): void {
  const sql =
    'INSERT OR IGNORE INTO turns (session, turn, cwd, endedAt, messy, steered, tokens) VALUES (?, ?, ?, ?, 0, 0, 0)'
  tx.run(sql, sessionId, turn, cwd, at)
}

/** False if the journal has no such turn. */
export function recordVoice(
  tx: Transaction,
  sessionId: string,
  turn: number,
  by: 'detected' | 'judged' | 'thumbed' | 'marked',
  corrected: boolean | null,
): boolean {
  tx.changed(by === 'detected' && corrected === false ? 'uncorrected-turn' : 'journal')
  return (
    tx.run(`UPDATE turns SET ${by} = ? WHERE session = ? AND turn = ?`, voice(corrected), sessionId, turn) > 0
  )
}

export function recordJudgement(
  tx: Transaction,
  sessionId: string,
  turn: number,
  judged: boolean | undefined,
  directiveIds: readonly string[],
): void {
  if (judged !== undefined) recordVoice(tx, sessionId, turn, 'judged', judged)
  tx.changed('journal')
  // The user's own repetition of a rule outweighs an analysis that did not see it.
  tx.run(
    `DELETE FROM mistakes WHERE session = ?1 AND turn = ?2 AND NOT EXISTS (SELECT 1 FROM tellings
       WHERE directive = mistakes.directive AND sessionId = ?1 AND repliesTo = ?2 AND correction)`,
    sessionId,
    turn,
  )
  const insert =
    'INSERT OR IGNORE INTO mistakes SELECT ?, session, turn, endedAt FROM turns WHERE session = ? AND turn = ?'
  for (const id of directiveIds) tx.run(insert, id, sessionId, turn)
}

/** The user corrected the turn by saying the directive again. A turn that is still running has no row yet, so `now` stands in for its end. */
export function recordToldAgain(
  tx: Transaction,
  directive: string,
  sessionId: string,
  turn: number,
  now: number,
): void {
  tx.changed('journal')
  tx.run('INSERT OR IGNORE INTO mistakes VALUES (?, ?, ?, ?)', directive, sessionId, turn, now)
}

export function mistakesIn({ store }: Tacit, sessionId: string, turn: number): string[] {
  return store.column('SELECT directive FROM mistakes WHERE session = ? AND turn = ?', sessionId, turn)
}

export function journalledFolders({ store }: Tacit): string[] {
  return store.column(`SELECT DISTINCT cwd FROM turns WHERE cwd != ''`)
}

/** Where the latest turns took place, the most recent first. */
export function recentFolders({ store }: Tacit): string[] {
  return [...new Set(store.column('SELECT cwd FROM turns ORDER BY endedAt DESC LIMIT 300'))].slice(0, 20)
}

export function lastTurnAt({ store }: Tacit): number {
  return store.get<{ time: number | null }>('SELECT max(endedAt) AS time FROM turns')?.time ?? 0
}

/** Newest first. */
export function latestCorrected({ store }: Tacit, limit: number): { session: string; turn: number }[] {
  return store.all('SELECT session, turn FROM turns WHERE corrected = 1 ORDER BY endedAt DESC LIMIT ?', limit)
}

/** The conversations that have a row, in any of `folders` if those are given. */
export function journalledSessions({ store }: Tacit, folders?: readonly string[]): string[] {
  const sql =
    'SELECT DISTINCT session FROM turns WHERE ?1 IS NULL OR cwd IN (SELECT value FROM json_each(?1))'
  return store.column(sql, folders ? JSON.stringify(folders) : null)
}

export function journalledTurns({ store }: Tacit): { sessionId: string; turn: number }[] {
  return store.all('SELECT session AS sessionId, turn FROM turns')
}

export function deleteTurn(tx: Transaction, sessionId: string, turn: number): void {
  tx.changed('journal')
  tx.run('DELETE FROM mistakes WHERE session = ? AND turn = ?', sessionId, turn)
  tx.run('DELETE FROM turns WHERE session = ? AND turn = ?', sessionId, turn)
}

/** Why a turn's automatic analysis was not made: it was switched off, the cap was used up, or it kept failing with this code. */
export type SkipReason = 'off' | 'capped' | Code

export function recordSkipped(
  tx: Transaction,
  sessionId: string,
  turn: number,
  reason: SkipReason | null,
): void {
  tx.run('UPDATE turns SET skipped = ? WHERE session = ? AND turn = ?', reason, sessionId, turn)
}
