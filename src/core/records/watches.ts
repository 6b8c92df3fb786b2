import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'
import type { CheckTally, TurnRef } from './checks.ts'

// What the checks know of each conversation's running turn. Some agents run every hook in a new process, so none
// of it may live in memory. It holds ids and hashes, and no text.

/** Progress of a `finish` check: a file changed, so all `due` of its commands must run; or its command number `index` ran. */
export type FinishStep = { id: string; due: number } | { id: string; index: number }

/** By check: the numbers of the commands that have not run since a matching file changed. */
export type Dues = Record<string, number[]>

export interface Watch {
  turn: number
  /** By the machine's own clock, since it is compared with the times of files. */
  startedAt: number
  /** The person's turn in which its matches count. Null while paused, and in an excluded workspace. */
  countsIn: TurnRef | null
  /** For a subagent, the conversation that started it. */
  parent: string
  /** By id, the calls that were let through and whose outcome matters. */
  calls: Record<string, { matched: string[]; steps: FinishStep[]; key: string }>
  /** The calls that were turned back, by key, each with the checks that count an override if it then runs. */
  reminded: Record<string, string[]>
  dues: Dues
  /** The `finish` checks that the agent was told of. Null until then. */
  told: string[] | null
  tallies: Record<string, CheckTally>
}

export const newWatch = (turn: number, rest: Partial<Watch>): Watch => ({
  startedAt: Date.now(),
  countsIn: null,
  parent: '',
  calls: {},
  reminded: {},
  dues: {},
  told: null,
  tallies: {},
  ...rest,
  turn,
})

export function savedWatch({ store }: Tacit, sessionId: string): Watch | undefined {
  const sql = 'SELECT turn, data FROM watches WHERE session = ?'
  const row = store.get<{ turn: number; data: string }>(sql, sessionId)
  return row && newWatch(row.turn, JSON.parse(row.data) as Partial<Watch>)
}

export function saveWatch(tx: Transaction, sessionId: string, { turn, ...data }: Watch): void {
  tx.run('INSERT OR REPLACE INTO watches VALUES (?, ?, ?)', sessionId, turn, JSON.stringify(data))
}

/** Keeps only the number of each turn. A running turn may then remind once more. */
export function clearWatches(tx: Transaction): void {
  tx.run(`UPDATE watches SET data = '{}' WHERE data != '{}'`)
}
