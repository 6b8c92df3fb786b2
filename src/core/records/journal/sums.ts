import type { Tacit } from '../../context/tacit.ts'
import { isExcluded, settingsOf } from '../settings/settings.ts'
import { journalledFolders } from './turns.ts'

/** A group of the journal's turns, added up. */
export interface Sums {
  conversations: number
  turns: number
  /** The turns that the user answered, which is what the correction rate is out of. */
  answered: number
  corrected: number
  messy: number
  tokens: number
  correctedTokens: number
  /** An estimate at the prices of each turn's time, without the `unpricedCorrected` turns. */
  correctedUsd: number
  unpricedCorrected: number
}

export interface TurnCounts {
  endedAt: number
  messy: number
  tokens: number
  corrected: number | null
}

const SUMS = `count(DISTINCT session) AS conversations, count(*) AS turns, count(corrected) AS answered,
  total(corrected) AS corrected, total(messy) AS messy, total(tokens) AS tokens, total(tokens * corrected) AS correctedTokens,
  total(usd * corrected) AS correctedUsd, total(corrected AND usd IS NULL) AS unpricedCorrected`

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
      store.get<{ time: number | null }>('SELECT min(endedAt) AS time FROM turns WHERE endedAt >= ?', time)
        ?.time ?? undefined,
    turns: (order, limit) =>
      store.all(
        `SELECT endedAt, messy, tokens, corrected FROM turns WHERE ${NOT_EXCLUDED} ORDER BY endedAt ${order} LIMIT ?`,
        excluded,
        limit,
      ),
  }
}
