import type { Tacit } from '../../context/tacit.ts'
import type { Transaction } from '../../store/store.ts'
import { folderOf, folderPath, reportFile, reportedTurns } from './file.ts'
import type { Report } from './file.ts'
import { addToIndex, dropFromIndex, latestKeys } from './index.ts'

export function readReport({ store }: Tacit, sessionId: string, turn: number): Report | null {
  return store.read(reportFile(sessionId, turn))
}

/** By turn. */
export function reportsOf(tacit: Tacit, sessionId: string): Record<string, Report> {
  const entries = reportedTurns(tacit.store, sessionId).flatMap((turn) => {
    const report = tacit.store.attempt(() => readReport(tacit, sessionId, turn))
    return report ? [[turn, report] as const] : []
  })
  return Object.fromEntries(entries)
}

/** Newest first. `sessionId` is the folder's name, since the id is not in the file. */
export function latestReports(tacit: Tacit, limit: number): { sessionId: string; report: Report }[] {
  return latestKeys(tacit.store, limit).flatMap(({ session, turn }) => {
    const report = tacit.store.attempt(() => readReport(tacit, session, turn))
    return report ? [{ sessionId: session, report }] : []
  })
}

export function writeReport({ store }: Tacit, tx: Transaction, sessionId: string, report: Report): void {
  tx.put(reportFile(sessionId, report.turn), report)
  addToIndex(store, tx, sessionId, report.turn, report.time)
}

/** Answers how many there were. A file with any other name stays, and so does its folder. */
export function removeReports({ store }: Tacit, tx: Transaction, sessionId: string): number {
  const folder = folderPath(sessionId)
  const names = store.list(folder).filter((name) => /^\d+\.json$/.test(name))
  for (const name of names) tx.remove(`${folder}/${name}`)
  if (names.length > 0) tx.remove(`${folder}/`)
  dropFromIndex(tx, folderOf(sessionId))
  return names.length
}

export function clearReports(tacit: Tacit): Promise<number> {
  return tacit.store.write((tx) =>
    tacit.store
      .list('reports')
      .filter((name) => name === folderOf(name) && !tacit.store.isLink(`reports/${name}`))
      .reduce((removed, session) => removed + removeReports(tacit, tx, session), 0),
  )
}
