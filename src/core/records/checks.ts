import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'
import type { Family } from './journal/held-turns.ts'
import type { IsGone, TurnId } from './sources.ts'

// What checks have counted, with no text. A subagent's calls count in the turn of the person's conversation.

export interface TurnRef {
  session: string
  turn: number
}

/** One check in one turn in which it matched. */
export interface CheckTally {
  reminders: number
  /** How many of the calls that were turned back were made again. */
  overrides: number
  /** A matching call ran, or the turn ended without the command. */
  broken: boolean
}

/** Notes that the checks saw this turn. One that they did not see, as while paused, must not count as clean. */
export function recordCheckedTurn(tx: Transaction, { session, turn }: TurnRef): void {
  tx.run('INSERT OR IGNORE INTO checkedTurns VALUES (?, ?)', session, turn)
}

export function recordTally(tx: Transaction, id: string, turn: TurnRef, at: number, tally: CheckTally): void {
  tx.save('checkMatches', { directive: id, ...turn, at, ...tally, broken: Number(tally.broken) })
}

/** The overrides since `time` that came after the last heeded reminder. */
export function overridesRunning({ store }: Tacit, id: string, time: number): number {
  const sql = `SELECT total(overrides) FROM checkMatches WHERE directive = ?1 AND at >= ?2 AND rowid >
    (SELECT coalesce(max(rowid), 0) FROM checkMatches WHERE directive = ?1 AND reminders > 0 AND NOT broken)`
  return store.column<number>(sql, id, time)[0] ?? 0
}

export interface Broken {
  turns: number
  broken: number
}

export interface Reminders {
  reminders: number
  /** The reminders of turns in which the directive was then not broken. */
  heeded: number
}

const SEEN_WHILE_HELD = `holdings h
  CROSS JOIN turns t ON t.session = h.session AND t.endedAt >= max(h.since, ?2) AND t.endedAt <= coalesce(h.until, t.endedAt)
  CROSS JOIN checkedTurns c ON c.session = t.session AND c.turn = t.turn
  LEFT JOIN checkMatches m ON m.directive = ?1 AND m.session = t.session AND m.turn = t.turn AND m.at >= ?2
  WHERE h.directive = ?1 AND h.held > 0`

/** Over the finished turns since `time` that the check saw while its directive was in force, in any wording and scope. */
export function brokenSince({ store }: Tacit, id: string, time: number): Broken {
  const sql = `SELECT count(*) AS turns, total(m.broken) AS broken FROM ${SEEN_WHILE_HELD}`
  return store.get<Broken>(sql, id, time) ?? { turns: 0, broken: 0 }
}

/** The turns that `brokenSince` counts as broken. */
export function brokenTurnsSince({ store }: Tacit, id: string, time: number): TurnId[] {
  const sql = `SELECT DISTINCT t.session AS sessionId, t.turn FROM ${SEEN_WHILE_HELD} AND m.broken`
  return store.all(sql, id, time)
}

/** One check in one turn, while its directive was in force. */
interface MatchRow extends Reminders, TurnId {
  id: string
  at: number
  broken: 0 | 1
}

const MATCH_ROWS = `SELECT directive AS id, session AS sessionId, turn, at, reminders, reminders * (NOT broken) AS heeded, broken
  FROM checkMatches m WHERE (broken OR reminders > 0) AND NOT EXISTS (SELECT 1 FROM holdings h
    WHERE h.directive = m.directive AND h.session = m.session AND h.held = 0 AND m.at BETWEEN h.since AND coalesce(h.until, m.at))`

export function matchesBetween({ store }: Tacit, from: number, to: number): MatchRow[] {
  return store.all(`${MATCH_ROWS} AND at >= ? AND at < ?`, from, to)
}

export function matchesIn({ store }: Tacit, sessionId: string): MatchRow[] {
  return store.all(`${MATCH_ROWS} AND session = ? ORDER BY turn, id`, sessionId)
}

export function remindersSince({ store }: Tacit, id: string, time: number): Reminders {
  const sql = `SELECT total(reminders) AS reminders, total(reminders * (NOT broken)) AS heeded
    FROM checkMatches WHERE directive = ? AND at >= ?`
  return store.get<Reminders>(sql, id, time) ?? { reminders: 0, heeded: 0 }
}

/** The conversation in which the directive's mistake was last corrected. */
export function lastMistakeIn({ store }: Tacit, id: string): string | undefined {
  return store.column('SELECT session FROM mistakes WHERE directive = ? ORDER BY endedAt DESC LIMIT 1', id)[0]
}

/** As `familiesOf`, with the check's matches for mistakes. Those need no answer, so every turn that it saw counts. */
export function checkedFamilies({ store }: Tacit, id: string, startedAt: number): Family[] {
  return store.all(
    `SELECT h.held, count(*) AS turns, count(t.corrected) AS answered, count(m.turn) AS mistakes, total(t.corrected) AS corrections
       FROM holdings h CROSS JOIN turns t ON t.session = h.session AND t.endedAt BETWEEN h.since AND coalesce(h.until, t.endedAt)
       CROSS JOIN checkedTurns c ON c.session = t.session AND c.turn = t.turn
       LEFT JOIN checkMatches m ON m.directive = ?1 AND m.session = t.session AND m.turn = t.turn
       WHERE h.directive = ?1 AND h.frozenAt >= ?2 AND h.test = ?2 GROUP BY h.family, h.held`,
    id,
    startedAt,
  )
}

/** The conversations that were given the directive. */
export function holdersOf({ store }: Tacit, id: string): Set<string> {
  return new Set(store.column('SELECT session FROM holdings WHERE directive = ? AND held > 0', id))
}

/** What the logs show of the time before a check was set: before its directive existed, and since. */
interface Replayed {
  before: Broken
  since: Broken
}

export function savedReplay({ store }: Tacit, id: string, setAt: number): Replayed | undefined {
  return store.json<Replayed>(
    'SELECT counts FROM checkReplays WHERE directive = ? AND setAt = ?',
    id,
    setAt,
  )[0]
}

export function saveReplay(tx: Pick<Transaction, 'run'>, id: string, setAt: number, counts: Replayed): void {
  tx.run('INSERT OR REPLACE INTO checkReplays VALUES (?, ?, ?)', id, setAt, JSON.stringify(counts))
}

/** Each `directive wording` for which the model is not to be asked again. */
export function settledWordings({ store }: Tacit): Set<string> {
  return new Set(store.column(`SELECT directive || ' ' || wording FROM checkWordings`))
}

export function settleWording(tx: Transaction, id: string, wording: string): void {
  tx.run('INSERT OR IGNORE INTO checkWordings VALUES (?, ?)', id, wording)
}

/** Deletes the counts of forgotten turns and directives. */
export function forgetChecks({ store }: Tacit, tx: Transaction, isGone: IsGone): void {
  const turns = store.all<TurnId>(
    'SELECT session AS sessionId, turn FROM checkedTurns UNION SELECT session, turn FROM checkMatches',
  )
  for (const { sessionId, turn } of turns.filter(isGone))
    for (const table of ['checkedTurns', 'checkMatches'])
      tx.run(`DELETE FROM ${table} WHERE session = ? AND turn = ?`, sessionId, turn)
  const directives = store.column(
    'SELECT directive FROM checkWordings UNION SELECT directive FROM checkMatches',
  )
  for (const directiveId of directives.filter((id) => isGone({ directiveId: id })))
    for (const table of ['checkWordings', 'checkMatches'])
      tx.run(`DELETE FROM ${table} WHERE directive = ?`, directiveId)
  // These are sums, so they are counted again when they are next shown.
  tx.run('DELETE FROM checkReplays')
}
