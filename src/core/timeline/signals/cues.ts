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
