import type { Tacit } from '../../context/tacit.ts'
import type { Transaction } from '../../store/store.ts'
import { folderOf } from './file.ts'
import type { Report } from './file.ts'

/** What a report added to the pattern counts. It outlives a cleared report, so that the turn is never counted twice. */
export interface Share extends Pick<Report, 'turn' | 'cwd' | 'drewOn'> {
  problems: { kind: string }[]
  strengths?: { kind: string }[] | undefined
}

const kindsOnly = (items: { kind: string }[] = []): { kind: string }[] => items.map(({ kind }) => ({ kind }))

export function keepShare(
  tx: Transaction,
  sessionId: string,
  { turn, cwd, drewOn, ...report }: Report,
): void {
  const share = {
    turn,
    cwd,
    drewOn,
    problems: kindsOnly(report.problems),
    strengths: kindsOnly(report.strengths),
  }
  tx.run(
    'INSERT OR REPLACE INTO clearedReports VALUES (?, ?, ?)',
    folderOf(sessionId),
    turn,
    JSON.stringify(share),
  )
}

export function findShare({ store }: Tacit, sessionId: string, turn: number): Share | undefined {
  const sql = 'SELECT share FROM clearedReports WHERE session = ? AND turn = ?'
  const row = store.get<{ share: string }>(sql, folderOf(sessionId), turn)
  return row && (JSON.parse(row.share) as Share)
}

/** Removes and returns the share of a turn whose report was cleared. */
export function takeShare(tacit: Tacit, tx: Transaction, sessionId: string, turn: number): Share | undefined {
  const share = findShare(tacit, sessionId, turn)
  tx.run('DELETE FROM clearedReports WHERE session = ? AND turn = ?', folderOf(sessionId), turn)
  return share
}

export function clearedShares({ store }: Tacit): { sessionId: string; share: Share }[] {
  return store
    .all<{ session: string; share: string }>('SELECT session, share FROM clearedReports')
    .map(({ session, share }) => ({ sessionId: session, share: JSON.parse(share) as Share }))
}
