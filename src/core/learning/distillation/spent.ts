// Evidence that the user has overruled founds nothing, neither a directive that exists nor a new one.
import type { Tacit } from '../../context/tacit.ts'
import { removeDirective } from '../../directives/lifecycle.ts'
import { editDirectives } from '../../directives/settle.ts'
import { endedDirectives } from '../../records/history.ts'
import { allItems, openItems, setItemOpen } from '../../records/inbox.ts'
import { journalRow } from '../../records/journal/turns.ts'
import { readProfile } from '../../records/profile/profile.ts'
import type { EvidenceRef } from '../../records/profile/schema.ts'
import { isLive, isTaught } from '../../records/profile/status.ts'
import { reportKey } from '../../records/reports/file.ts'
import { readReport } from '../../records/reports/reports.ts'
import type { TurnId } from '../../records/sources.ts'
import type { Transaction } from '../../store/store.ts'

/** Returns a test for a report that the user said was no correction, or whose directive has ended or was dismissed. */
export function spentTest(tacit: Tacit): (turn: TurnId) => boolean {
  const ended = endedDirectives(tacit, readProfile(tacit))
  const open = new Set(openItems(tacit).map(({ id }) => id))
  const closed = allItems(tacit).filter(({ id }) => !open.has(id))
  const used = new Set([...ended, ...closed].flatMap(({ evidence = [] }) => evidence.map(reportKey)))
  // One that cited nothing may have rested on any report of its time.
  const uncited = ended.filter(
    (each) => !isTaught(each) && each.distillationRunId && each.evidence.length === 0,
  )
  const usedUntil = uncited.reduce((latest, { createdAt }) => Math.max(latest, createdAt), 0)
  return (turn) =>
    used.has(reportKey(turn)) ||
    journalRow(tacit, turn.sessionId, turn.turn)?.marked === 0 ||
    (usedUntil > 0 && (readReport(tacit, turn.sessionId, turn.turn)?.time ?? 0) <= usedUntil)
}

/** The turn is no correction after all. A distilled directive or proposal that has no other ground goes. */
export function withdrawEvidence(tacit: Tacit, tx: Transaction, turn: TurnId): void {
  const isOther = (ref: TurnId): boolean => reportKey(ref) !== reportKey(turn)
  const isCorrection = ({ sessionId, turn: number }: TurnId): boolean =>
    Boolean(readReport(tacit, sessionId, number)?.followUp) ||
    journalRow(tacit, sessionId, number)?.corrected === 1
  const falls = (evidence: readonly EvidenceRef[]): boolean => {
    const left = evidence.filter(isOther)
    return left.length < evidence.length && left.length < 2 && !left.some(isCorrection)
  }
  for (const { id, evidence = [] } of openItems(tacit)) if (falls(evidence)) setItemOpen(tx, id, false)
  if (readProfile(tacit).directives.every(({ evidence }) => evidence.every(isOther))) return
  editDirectives(tacit, tx, (editing) => {
    for (const directive of editing.profile.directives.filter((each) => isLive(each) && !isTaught(each))) {
      if (falls(directive.evidence)) removeDirective(editing, directive)
      else directive.evidence = directive.evidence.filter(isOther)
    }
    editing.history.recordEach(({ after }) => ({ by: 'tacit', why: isLive(after) ? 'edited' : 'removed' }))
  })
}
