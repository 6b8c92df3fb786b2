import { setImmediate as nextTick } from 'node:timers/promises'
import type { Tacit } from '../../context/tacit.ts'
import type { Store, Transaction } from '../../store/store.ts'
import { writeFact } from '../facts.ts'
import { forgottenTest } from '../forgotten.ts'
import { journalRow } from '../journal/turns.ts'
import { notesOf, saveNote } from '../notes.ts'
import type { TurnId } from '../sources.ts'
import { folderOf, folderPath, reportFile, reportOnDisk, reportSources, reportedTurns } from './file.ts'
import type { Report } from './file.ts'
import { addToIndex, dropFromIndex, latestKeys } from './index.ts'

/** `sessionId` is the folder's name, since the id is not in the file. */
export interface Filed {
  sessionId: string
  report: Report
}

export interface ReportFile extends TurnId {
  /** Null if the file cannot be read. */
  report: Report | null
}

const FOLDERS_AT_A_TIME = 20

/** Null for a forgotten report too, which a restored file could otherwise bring back. */
export function readReport(tacit: Tacit, sessionId: string, turn: number): Report | null {
  const report = tacit.store.read(reportFile(sessionId, turn))
  return report && !reportSources(sessionId, report).some(forgottenTest(tacit)) ? report : null
}

/** By turn. */
export function reportsOf(tacit: Tacit, sessionId: string): Record<string, Report> {
  const entries = reportedTurns(tacit.store, sessionId).flatMap((turn) => {
    const report = tacit.store.attempt(() => readReport(tacit, sessionId, turn))
    return report ? [[turn, report] as const] : []
  })
  return Object.fromEntries(entries)
}

/** Newest first. */
export function latestReports(tacit: Tacit, limit: number): Filed[] {
  return latestKeys(tacit.store, limit).flatMap(({ session, turn }) => {
    const report = tacit.store.attempt(() => readReport(tacit, session, turn))
    return report ? [{ sessionId: session, report }] : []
  })
}

/** Tacit's own folders only: a link could lead outside the store. */
export function reportFolders(store: Store): string[] {
  return store.list('reports').filter((name) => name === folderOf(name) && !store.isLink(`reports/${name}`))
}

/** Every report file, forgotten ones too. It yields to the event loop as it reads. */
export async function everyReport(store: Store): Promise<ReportFile[]> {
  const files: ReportFile[] = []
  for (const [index, sessionId] of reportFolders(store).entries()) {
    if (index % FOLDERS_AT_A_TIME === 0) await nextTick()
    for (const turn of reportedTurns(store, sessionId))
      files.push({ sessionId, turn, report: reportOnDisk(store, sessionId, turn) })
  }
  return files
}

export function writeReport({ store }: Tacit, tx: Transaction, sessionId: string, report: Report): void {
  tx.put(reportFile(sessionId, report.turn), report)
  addToIndex(store, tx, { session: folderOf(sessionId), turn: report.turn, time: report.time })
}

/** A conversation's folder goes too, unless it holds anything else. */
export function removeReports(tx: Transaction, files: readonly TurnId[]): void {
  for (const [sessionId, own] of Map.groupBy(files, (file) => file.sessionId)) {
    for (const { turn } of own) tx.remove(reportFile(sessionId, turn).name)
    tx.remove(`${folderPath(sessionId)}/`)
    dropFromIndex(tx, folderOf(sessionId))
    // The next reader then checks every folder, and indexes the reports that are left in this one.
    writeFact(tx, 'reportsStamp', '')
  }
}

/** Release 1.0.0 kept the reason for a mark or a thumbs-down only in the report. */
function keepReason(tacit: Tacit, tx: Transaction, session: string, report: Report): void {
  const { turn, cwd, markedWrong, followUp: text = '', drewOn } = report
  if (!markedWrong || drewOn || notesOf(tacit, session).some((note) => note.turn === turn)) return
  const voice = (['marked', 'thumbed'] as const).find((each) => journalRow(tacit, session, turn)?.[each])
  if (voice) saveNote(tx, { session, turn, voice, text, source: { sessionId: session, cwd, turn } })
}

/** Deletes every report, and returns how many there were. Pattern counts and the user's reasons stay. */
export async function clearReports(tacit: Tacit): Promise<number> {
  const { store } = tacit
  const filed = await everyReport(store)
  await store.write((tx) => {
    for (const { sessionId, report } of filed) {
      if (!report) continue
      keepShare(tx, sessionId, report)
      keepReason(tacit, tx, sessionId, report)
    }
    removeReports(tx, filed)
  })
  return filed.length
}

/** A report that no distillation has seen yet. */
export interface Undistilled extends TurnId {
  id: number
}

/** A report that is written again gets a new row, so that a distillation in progress cannot tick it off. */
export function addUndistilled(tx: Transaction, sessionId: string, turn: number): void {
  tx.run('INSERT OR REPLACE INTO undistilled VALUES (NULL, ?, ?)', folderOf(sessionId), turn)
}

/** Oldest first. */
export function undistilled({ store }: Tacit): Undistilled[] {
  return store.all('SELECT * FROM undistilled ORDER BY id')
}

export function markDistilled(tx: Transaction, reports: readonly Undistilled[]): void {
  for (const { id } of reports) tx.run('DELETE FROM undistilled WHERE id = ?', id)
}

/** What a report added to the pattern counts. It outlives a cleared report, so that the turn is never counted twice. */
export interface Share extends Pick<Report, 'turn' | 'cwd' | 'drewOn'> {
  problems: { kind: string }[]
  strengths?: { kind: string }[] | undefined
}

const kindsOnly = (items: { kind: string }[] = []): { kind: string }[] => items.map(({ kind }) => ({ kind }))

function keepShare(tx: Transaction, sessionId: string, report: Report): void {
  const { turn, cwd, drewOn, problems, strengths } = report
  const share = { turn, cwd, drewOn, problems: kindsOnly(problems), strengths: kindsOnly(strengths) }
  tx.save('clearedReports', { session: folderOf(sessionId), turn, share: JSON.stringify(share) })
}

export function findShare({ store }: Tacit, sessionId: string, turn: number): Share | undefined {
  const sql = 'SELECT share FROM clearedReports WHERE session = ? AND turn = ?'
  return store.json<Share>(sql, folderOf(sessionId), turn)[0]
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
