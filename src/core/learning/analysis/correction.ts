import { clip } from '../../base/text/clip.ts'
import type { Tacit } from '../../context/tacit.ts'
import { forgottenTest } from '../../records/forgotten.ts'
import { journalRow } from '../../records/journal/turns.ts'
import { notesOf } from '../../records/notes.ts'
import type { Note } from '../../records/notes.ts'
import { FOLLOW_UP_CHARS } from '../../records/reports/file.ts'
import type { Report } from '../../records/reports/file.ts'
import type { Source } from '../../records/sources.ts'
import type { Digest, Timeline } from '../../timeline/digest.ts'

/** What the user has said against a turn. */
export interface Correction {
  /** Their words; empty if there are none. */
  correction: string
  /** The fork in which they said them, if it was not this conversation. */
  saidIn?: Source | undefined
  /** They marked the turn, or gave it a thumbs-down, so the model is not asked to overrule them. */
  confirmed: boolean
}

/**
 * The next prompt counts only if it reads as a correction: after a mark with no reason it may be about
 * anything. `oldNote` is a note that release 1.0.0 kept in its queue or its report.
 */
export function correctionOf(
  tacit: Tacit,
  { conversation, turns }: Timeline,
  turn: Digest,
  oldNote = '',
): Correction {
  const row = journalRow(tacit, conversation.id, turn.turn)
  if (row?.marked === 0) return { correction: '', confirmed: false }
  const confirmed = (row?.marked ?? row?.thumbed) === 1
  const forgotten = forgottenTest(tacit)
  const notes = notesOf(tacit, conversation.id).filter(
    (note) => note.turn === turn.turn && !forgotten(note.source),
  )
  const noteBy = (voice: Note['voice']): Note | undefined => notes.find((note) => note.voice === voice)
  const reason = noteBy('marked')?.text || noteBy('thumbed')?.text || oldNote
  if (reason) return { correction: reason, confirmed }

  const next = turns[turns.indexOf(turn) + 1]
  const reply = next && next.corrects.length > 0 ? next : undefined
  const fork = noteBy('fork')
  if (fork && (fork.source.at ?? 0) >= (reply?.startedAt ?? 0))
    return { correction: fork.text, saidIn: fork.source, confirmed }
  return { correction: turn.interruption || (reply?.prompt ?? ''), confirmed }
}

/** The report with the user's part replaced by `correction`. What the model found stays. */
export function withCorrection(report: Report, { correction, saidIn, confirmed }: Correction): Report {
  const { followUp: _words, markedWrong, ...rest } = report
  return {
    ...rest,
    ...(correction && { followUp: clip(correction, FOLLOW_UP_CHARS) }),
    ...(saidIn && { drewOn: [...(report.drewOn ?? []), saidIn] }),
    ...(confirmed && markedWrong && { markedWrong }),
    ...(!correction && !confirmed && report.trigger === 'correction' && { trigger: 'manual' }),
  }
}
