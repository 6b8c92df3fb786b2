import { diffArrays } from 'diff'

export interface Piece {
  text: string
  change: 'kept' | 'added' | 'removed'
}

/** The work grows with the square of the edits. Past this many, the marks would help no reader anyway. */
const MAX_EDITS = 1500

/** Splits with `Intl.Segmenter`, which also finds word boundaries in Chinese. */
function wordsOf(text: string): string[] {
  if (!('Segmenter' in Intl)) return text.match(/\w+|./gsu) ?? []
  return Array.from(new Intl.Segmenter('zh', { granularity: 'word' }).segment(text), ({ segment }) => segment)
}

/** One side of the diff. A space between two changed words is marked with them, so that a phrase reads as one. */
function side(pieces: Piece[], change: 'added' | 'removed'): Piece[] {
  const own = pieces.filter((piece) => piece.change === 'kept' || piece.change === change)
  const merged: Piece[] = []
  for (const [index, piece] of own.entries()) {
    const last = merged.at(-1)
    const bridges = piece.text === ' ' && last?.change === change && own[index + 1]?.change === change
    if (last && (bridges || last.change === piece.change)) last.text += piece.text
    else merged.push({ ...piece })
  }
  return merged
}

/** Each side's pieces add up to its text exactly. */
export function wordDiff(before: string, after: string): Record<'before' | 'after', Piece[]> {
  const changes = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MAX_EDITS })
  const pieces: Piece[] = changes?.map(({ value, added, removed }) => ({
    text: value.join(''),
    change: added ? 'added' : removed ? 'removed' : 'kept',
  })) ?? [
    { text: before, change: 'removed' },
    { text: after, change: 'added' },
  ]
  return { before: side(pieces, 'removed'), after: side(pieces, 'added') }
}
