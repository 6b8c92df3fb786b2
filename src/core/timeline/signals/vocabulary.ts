/** The reasons for which a message can be read as a correction. Screens translate these names. */
export const CUES = [
  'rejection', // "no", "that's not it"
  'wrong-result', // "wrong file", "the total is incorrect"
  'error-report', // "the build fails"
  'pasted-failure', // a stack trace or a failing log
  'persistence', // "still", "same problem"
  'symptom', // "the menu is cut off"
  'omission', // "you forgot the tests"
  'unmet-expectation', // "it should be 3, but it shows 4"
  'repeated-request', // "I said pnpm", or the previous prompt again
  'redirection', // "actually, use pnpm"
  'undo', // "revert that"
  'challenge', // "why did you delete it?"
  'frustration', // "ugh"
] as const

export type Cue = (typeof CUES)[number]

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
