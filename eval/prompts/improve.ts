import type { TurnScript } from '../../scripts/lab/logs.ts'
import { improve as rewrite } from '../../src/core/improve/rewrite.ts'
import type { Measure } from '../case.ts'
import type { Words } from '../grade.ts'
import { SESSION } from '../stage.ts'

export interface ImproveCase {
  before?: TurnScript[]
  draft: string
  /** Absent if the draft must come back unchanged. With `optional` it may. */
  rewrite?: Words & { optional?: true }
}

/** A finding is a rewrite that differs from its draft. */
export const improve: Measure<ImproveCase> = {
  wanted: ({ rewrite: words }) =>
    words ? [{ facts: { rewritten: true }, words, optional: words.optional }] : [],
  async ask(stage, { before, draft }) {
    if (before) stage.converse(before)
    const { improved, unchanged } = await rewrite(stage.tacit, {
      sessionId: before ? SESSION : '',
      draft,
      workspace: stage.workspace(),
      references: [],
    })
    return unchanged ? [] : [{ facts: { rewritten: true }, text: improved }]
  },
}
