import { sideEffects } from '../../core/operations/views/sentences.ts'
import { withLabels } from './phrases.ts'
import type { T } from './words.ts'

/** What a change to the directives did beside what was asked. */
export const notesOf = (t: T, change: Parameters<typeof sideEffects>[1]): string[] =>
  sideEffects(t, change).map((note) => withLabels(t, note))
