import type { Tacit } from '../context/tacit.ts'
import type { Transaction } from '../store/store.ts'
import type { TurnRef } from './checks.ts'
import type { Source } from './sources.ts'

/** A correction that the turn's own log does not hold: the reason for a mark or a thumbs-down, or a fork's first message. */
export interface Note extends TurnRef {
  voice: 'marked' | 'thumbed' | 'fork'
  /** Masked. Empty for a mark with no reason. */
  text: string
  source: Source
}

function select({ store }: Tacit, condition: string, ...values: string[]): Note[] {
  return store
    .all<Omit<Note, 'source'> & { source: string }>(`SELECT * FROM notes WHERE ${condition}`, ...values)
    .map((row) => ({ ...row, source: JSON.parse(row.source) as Source }))
}

export const notesOf = (tacit: Tacit, sessionId: string): Note[] => select(tacit, 'session = ?', sessionId)

export const allNotes = (tacit: Tacit): Note[] => select(tacit, 'true')

export function saveNote(tx: Transaction, note: Note): void {
  tx.save('notes', { ...note, source: JSON.stringify(note.source) })
}

export function deleteNote(
  tx: Transaction,
  { session, turn, voice }: Pick<Note, 'session' | 'turn' | 'voice'>,
): void {
  tx.run('DELETE FROM notes WHERE session = ? AND turn = ? AND voice = ?', session, turn, voice)
}
