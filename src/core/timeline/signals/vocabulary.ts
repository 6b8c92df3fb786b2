import type { Cue } from './cues.ts'

/** A correction needs this much evidence: one sure phrase, or weaker ones of different kinds. */
export const SURE = 10
export const LIKELY = 7
export const HINT = 3

/** A cue, its weight, and alternative patterns over normalised words. */
export type Rule = [cue: Cue, weight: number, ...patterns: string[]]

export interface Vocabulary {
  /** Rules about how the user replies to the agent. They read all of the user's own words. */
  replies: Rule[]
  /** Rules about what is wrong. They read what is left once `notClaims` is taken out. */
  faults: Rule[]
  /** Conditions, specifications, denials and set terms: they name a fault without claiming one. */
  notClaims: string[]
  /** The message asks for something new, or approves: weak cues count for less. */
  movesOn: string[]
  /** The message hands over text to work on, so a failure in that text is no complaint. */
  handsOver: string[]
}
