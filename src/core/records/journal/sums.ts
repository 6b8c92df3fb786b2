import type { Tacit } from '../../context/tacit.ts'
import { isExcluded, settingsOf } from '../settings/settings.ts'
import { journalledFolders } from './turns.ts'

/** Of another agent's turn, Tacit sees neither its mishaps nor its tokens. */
const MEASURED = 'session NOT IN (SELECT session FROM hookSessions)'

const SQL_OF_SUMS = {
  conversations: 'count(DISTINCT session)',
  turns: 'count(*)',
  /** The turns that the user answered, which is what the correction rate is out of. */
  answered: 'count(corrected)',
  corrected: 'total(corrected)',
  /** What the messy rate is out of. */
  measured: `total(${MEASURED})`,
  messy: 'total(messy)',
  tokens: 'total(tokens)',
  correctedTokens: 'total(tokens * corrected)',
  /** An estimate at the prices of each turn's time, without the `unpricedCorrected` turns. */
  correctedUsd: 'total(usd * corrected)',
  unpricedCorrected: 'total(corrected AND usd IS NULL)',
}

/** A group of the journal's turns, added up. */
export type Sums = Record<keyof typeof SQL_OF_SUMS, number>

export const SUM_KEYS = Object.keys(SQL_OF_SUMS) as (keyof Sums)[]

export interface TurnCounts {
  endedAt: number
  messy: number
  tokens: number
  corrected: number | null
}

const SUMS = SUM_KEYS.map((key) => `${SQL_OF_SUMS[key]} AS ${key}`).join()
const NOT_EXCLUDED = 'cwd NOT IN (SELECT value FROM json_each(?))'

export interface JournalQueries {
  byFolder(): (Sums & { cwd: string })[]
  /** Of the turns that ended at `from` or later, and before `to`. */
  between(from: number, to: number): Sums[]
  byConversation(from: number, to: number): Sums[]
  /** When the first turn at `time` or later ended. */
  firstFrom(time: number): number | undefined
  turns(order: 'ASC' | 'DESC', limit: number): TurnCounts[]
}

/** Queries that leave out the workspaces which were excluded after their rows were written. */
export function journalQueries(tacit: Tacit): JournalQueries {
  const { store } = tacit
  const settings = settingsOf(tacit)
  const folders = settings.excludedWorkspaces.length > 0 ? journalledFolders(tacit) : []
  const excluded = JSON.stringify(folders.filter((cwd) => isExcluded(settings, cwd)))
  const inSpan = `FROM turns INDEXED BY turnsByTime WHERE endedAt >= ? AND endedAt < ? AND ${NOT_EXCLUDED}`
  return {
    byFolder: () => store.all(`SELECT cwd, ${SUMS} FROM turns WHERE ${NOT_EXCLUDED} GROUP BY cwd`, excluded),
    between: (from, to) => store.all(`SELECT ${SUMS} ${inSpan}`, from, to, excluded),
    byConversation: (from, to) => store.all(`SELECT ${SUMS} ${inSpan} GROUP BY session`, from, to, excluded),
    firstFrom: (time) =>
      store.column<number | null>('SELECT min(endedAt) FROM turns WHERE endedAt >= ?', time)[0] ?? undefined,
    turns: (order, limit) =>
      store.all(
        `SELECT endedAt, messy, tokens, corrected FROM turns WHERE ${MEASURED} AND ${NOT_EXCLUDED} ORDER BY endedAt ${order} LIMIT ?`,
        excluded,
        limit,
      ),
  }
}
