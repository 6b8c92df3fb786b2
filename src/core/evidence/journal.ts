import type { Tacit } from '../context.ts'
import { isExcluded, settingsOf } from '../settings/settings.ts'
import type { Transaction } from '../store/store.ts'
import { canonicalPath } from '../store/workspaces.ts'
import { detectedCorrection, isMessy, isOwn } from '../timeline/digest.ts'
import type { Conversation, TurnSummary } from '../timeline/digest.ts'
import { costOf, quoteFor } from '../usage/pricing.ts'
import { tokenCount } from '../usage/totals.ts'
import { forgottenAt } from './forgotten.ts'

/** Null while that voice has said nothing. */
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

export function journalOf({ store }: Tacit, sessionId: string): JournalRow[] {
  return store.all<JournalRow>(`SELECT ${COLUMNS} FROM turns WHERE session = ? ORDER BY turn`, sessionId)
}

/** Enters consecutive turns, the last of them followed by `next`. Entering one again keeps what was said of it. */
export function recordTurns(
  tacit: Tacit,
  tx: Transaction,
  conversation: Conversation,
  turns: readonly TurnSummary[],
  next?: TurnSummary,
): void {
  const { prices } = settingsOf(tacit)
  const cwd = conversation.cwd && canonicalPath(conversation.cwd)
  const since = forgottenAt(tacit, conversation)
  for (const [index, turn] of turns.entries()) {
    if (!turn.finished || !isOwn(conversation, turn) || (since > 0 && turn.endedAt <= since)) continue
    const quote = quoteFor(prices, tacit.prices, turn, turn.startedAt)
    tx.run(
      `INSERT INTO turns (session, turn, cwd, endedAt, messy, steered, tokens, usd, detected) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET detected = coalesce(excluded.detected, detected)`,
      conversation.id,
      turn.turn,
      cwd,
      turn.endedAt,
      Number(isMessy(turn)),
      Number(turn.steered),
      tokenCount(turn.usage),
      quote && costOf(turn.usage, quote.rates),
      voice(detectedCorrection(turn, turns[index + 1] ?? next)),
    )
  }
}

/** False if the turn has no row; it gets none. */
export function recordAnswer(
  tx: Transaction,
  sessionId: string,
  turn: TurnSummary,
  next: TurnSummary,
): boolean {
  return recordVoice(tx, sessionId, turn.turn, 'detected', detectedCorrection(turn, next))
}

/** False if the journal has no such turn. */
export function recordVoice(
  tx: Transaction,
  sessionId: string,
  turn: number,
  by: 'detected' | 'judged' | 'thumbed' | 'marked',
  corrected: boolean | null,
): boolean {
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
  tx.run('DELETE FROM mistakes WHERE session = ? AND turn = ?', sessionId, turn)
  const insert =
    'INSERT OR IGNORE INTO mistakes SELECT ?, session, turn, endedAt FROM turns WHERE session = ? AND turn = ?'
  for (const id of directiveIds) tx.run(insert, id, sessionId, turn)
}

export function mistakesIn({ store }: Tacit, sessionId: string, turn: number): string[] {
  const rows = store.all<{ directive: string }>(
    'SELECT directive FROM mistakes WHERE session = ? AND turn = ?',
    sessionId,
    turn,
  )
  return rows.map(({ directive }) => directive)
}

export function journalledFolders({ store }: Tacit): string[] {
  return store.all<{ cwd: string }>(`SELECT DISTINCT cwd FROM turns WHERE cwd != ''`).map(({ cwd }) => cwd)
}

/** A condition on `turns` that leaves out workspaces excluded since their rows were written. It takes `excludedFolders`. */
export const NOT_EXCLUDED = 'cwd NOT IN (SELECT value FROM json_each(?))'

export function excludedFolders(tacit: Tacit): string {
  const settings = settingsOf(tacit)
  const folders = settings.excludedWorkspaces.length > 0 ? journalledFolders(tacit) : []
  return JSON.stringify(folders.filter((cwd) => isExcluded(settings, cwd)))
}

/** Where the latest turns took place, the most recent first. */
export function recentFolders({ store }: Tacit): string[] {
  const rows = store.all<{ cwd: string }>('SELECT cwd FROM turns ORDER BY endedAt DESC LIMIT 300')
  return [...new Set(rows.map(({ cwd }) => cwd))].slice(0, 20)
}
