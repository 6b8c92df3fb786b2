import type { Totals } from '../../core/base/totals.ts'
import type { NoReport } from '../../core/learning/marks.ts'
import type { Success } from '../../core/operations/table.ts'
import type { Explained } from '../../core/operations/views/sentences.ts'
import type { JournalRow } from '../../core/records/journal/turns.ts'
import type { Report } from '../../core/records/reports/file.ts'
import { detectedCorrection, isOwn } from '../../core/timeline/digest.ts'
import type { TurnSummary } from '../../core/timeline/digest.ts'
import type { Cue } from '../../core/timeline/signals/vocabulary.ts'
import { change } from '../api.ts'
import { createStore } from '../store.ts'
import { t } from '../words/phrases.ts'

/** All that the tab knows of one turn. */
export interface Row {
  turn: TurnSummary
  journal: JournalRow | undefined
  corrected: boolean
  /** What the detector heard, mid-turn or in the next message. */
  cues: Cue[]
  report: Report | undefined
  reminders: Success<'conversation'>['reminders']
  breaches: Success<'conversation'>['breaches']
  queued: boolean
  forgotten: boolean
  /** The reasons that the user gave with a mark or a thumbs-down. */
  reasons: string[]
  /** Why it has no report, though it was corrected. */
  noReport: NoReport | undefined
  /** It is finished, not forgotten, and in a workspace that Tacit may read. */
  usable: boolean
}

/** The conversation's own turns, newest first. Those of the log are used until the live projection arrives. */
export function rowsOf(
  conversation: Success<'conversation'>,
  live: TurnSummary[] | undefined,
  reports: Record<number, Report | undefined>,
): Row[] {
  const turns = live ?? conversation.turns
  return turns
    .flatMap((turn, index) => {
      if (!isOwn(conversation, turn)) return []
      const next = turns[index + 1]
      const journal = conversation.journal.find((row) => row.turn === turn.turn)
      const forgotten = turn.turn <= conversation.forgottenThrough
      const notes = conversation.notes.filter((note) => note.turn === turn.turn)
      return {
        forgotten,
        reasons: notes.map(({ text }) => text).filter(Boolean),
        noReport: conversation.noReport.find((each) => each.turn === turn.turn)?.reason,
        turn,
        journal,
        // A running turn's mark is only a note so far.
        corrected:
          !forgotten && Boolean(journal?.corrected ?? (notes.length > 0 || detectedCorrection(turn, next))),
        cues: forgotten ? [] : [...new Set([...turn.interrupted, ...(next?.corrects ?? [])])],
        report: reports[turn.turn],
        reminders: conversation.reminders.filter((each) => each.turn === turn.turn),
        breaches: conversation.breaches.filter((each) => each.turn === turn.turn),
        queued: conversation.queued.includes(turn.turn),
        usable: turn.finished && !forgotten && !conversation.excluded,
      }
    })
    .toReversed()
}

/** Whether the conversation has own turns from before those that the projection keeps. */
export function hidesTurns(conversation: Success<'conversation'>, live: TurnSummary[] | undefined): boolean {
  const oldest = live?.[0]
  return oldest !== undefined && oldest.turn > 1 && isOwn(conversation, oldest)
}

/** Why a turn reads as corrected or not: one sentence for each source. A later one overrules those before it. */
export function voicesOf({ journal, cues }: Row): string[] {
  const names = cues.map((cue) => t(`cue.${cue}`)).join(t('comma'))
  const others = (['judged', 'thumbed', 'marked'] as const).flatMap((voice) => {
    const said = journal?.[voice] ?? null
    if (said === null) return []
    return voice === 'thumbed' ? t('voice.thumbed') : t(`voice.${voice}.${said ? 'yes' : 'no'}`)
  })
  return cues.length > 0 ? [t('voice.detected', { cues: names }), ...others] : others
}

/** An analysis that the user asked for. */
export interface Analysis {
  pending?: 'alone' | 'in-batch'
  failure?: Explained | undefined
  /** What it cost, if the turn was analysed by itself. */
  run?: Totals | null
}

/** By conversation, and then by turn. */
export const analyses = createStore<Record<number, Analysis>>()

function record(sessionId: string, turns: number[], of: (turn: number) => Analysis): void {
  const changed = Object.fromEntries(turns.map((turn) => [turn, of(turn)]))
  analyses.set(sessionId, { ...analyses.get(sessionId), ...changed })
}

export function dropFailure(sessionId: string, turn: number): void {
  if (analyses.get(sessionId)?.[turn]?.failure) record(sessionId, [turn], () => ({}))
}

/** `force` replaces the turn's report. */
export async function analyseOne(sessionId: string, turn: number, force: boolean): Promise<void> {
  record(sessionId, [turn], () => ({ pending: 'alone' }))
  const reply = await change('analyze', { sessionId, turn, force })
  record(sessionId, [turn], () => (reply.ok ? { run: reply.run } : { failure: reply }))
}

export async function analyseMany(sessionId: string, turns: number[]): Promise<void> {
  record(sessionId, turns, () => ({ pending: 'in-batch' }))
  const reply = await change('analyze-batch', { sessionId, turns })
  // The turns that the batch never reached have no failure of their own. Its notice says why it stopped.
  const failed = reply.ok ? reply.results.slice(0, reply.bulk.done).filter(({ ok }) => !ok) : []
  record(sessionId, turns, (turn) => ({
    failure: reply.ok ? failed.find((each) => each.turn === turn) : reply,
  }))
}
