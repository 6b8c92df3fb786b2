import { isContinuation } from './continuation.ts'
import { CUES, type Cue } from './cues.ts'
import { gatherEvidence } from './evidence.ts'
import { ownWords, type Parts } from './own-words.ts'
import { hintsAtFailure, showsFailure } from './pasted-failure.ts'
import { repeats } from './repetition.ts'
import { HINT, LIKELY, SURE } from './vocabulary.ts'

export interface Reading {
  correction: boolean
  continuation: boolean
  /** Why it is a correction, strongest first. Empty when it is not one. */
  cues: Cue[]
}

interface Weighing {
  weights: Map<Cue, number>
  /** `SURE` or more is a correction. */
  score: number
}

/** In a message this short, a cue is most of what was said. */
const TERSE = 60
/** Complaints come early in a message. Text beyond this length lowers the score, since a long brief matches cues by chance. */
const LEAD = 240
const CHARACTERS_PER_POINT = 120
const MOVING_ON = 4

function weigh({ own, pasted, written }: Parts): Weighing {
  const { weights, movesOn, handsOver } = gatherEvidence(own)
  if (!handsOver) {
    if (showsFailure(pasted) || showsFailure(written)) {
      return { weights: weights.set('pasted-failure', SURE), score: SURE }
    }
    if (hintsAtFailure(pasted)) weights.set('pasted-failure', HINT)
  }
  const found = [...weights.values()]
  let score = found.reduce((total, weight) => total + weight, 0)
  if (own.length <= TERSE && found.includes(LIKELY)) score += HINT
  if (movesOn && (own.length > LEAD || !found.includes(SURE))) score -= MOVING_ON
  score -= Math.floor(Math.max(0, own.length - LEAD) / CHARACTERS_PER_POINT)
  if (score < SURE && found.includes(SURE) && !movesOn) {
    const lead = gatherEvidence(own.slice(0, LEAD))
    if ([...lead.weights.values()].includes(SURE)) score = SURE
  }
  return { weights, score }
}

/** A correction with its cues. Weak cues are listed only if there is no stronger one. */
function corrected(weights: Map<Cue, number>): Reading {
  const weight = (cue: Cue): number => weights.get(cue) ?? 0
  const least = Math.min(LIKELY, Math.max(...weights.values()))
  const cues = CUES.filter((cue) => weight(cue) >= least).sort((a, b) => weight(b) - weight(a))
  return { correction: true, continuation: false, cues }
}

/**
 * Reads one message of the user. `previous` is their prompt before it, and may be clipped.
 * Only the ends of a long text are read, so the time is bounded.
 */
export function classify(text: string, previous?: string): Reading {
  const parts = ownWords(text)
  if (isContinuation(parts.own)) return { correction: false, continuation: true, cues: [] }

  const { weights, score } = weigh(parts)
  if (score >= SURE) return corrected(weights)

  if (previous !== undefined) {
    const before = ownWords(previous)
    if (repeats(parts, before)) return corrected(weights.set('repeated-request', SURE))
    // One correction often follows another, so weaker evidence is enough straight after one.
    if (score >= LIKELY && weigh(before).score >= SURE) return corrected(weights)
  }
  return { correction: false, continuation: false, cues: [] }
}

/** Cheaper than `classify`, for a caller that needs nothing else. */
export const isOnlyContinuation = (text: string): boolean =>
  text.length < 400 && isContinuation(ownWords(text).own)
