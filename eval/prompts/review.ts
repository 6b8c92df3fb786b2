import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { openItems } from '../../src/core/records/inbox.ts'
import { planReview, reviewAll } from '../../src/core/review/directive-review.ts'
import type { Finding } from '../../src/core/review/directive-review.ts'
import type { Measure } from '../case.ts'
import type { Words } from '../grade.ts'
import type { Seed } from '../stage.ts'

export interface ReviewCase {
  directives: Seed[]
  /** The workspace's AGENTS.md. Without one, the directives of every workspace are reviewed. */
  ruleFile?: string
  finds: {
    kind: Finding['kind']
    /** Every directive that it is about. */
    about: string[]
    /** The one that stays, where only one choice is right. */
    keeps?: string
    /** The text of the one that stays. */
    words?: Words
  }[]
}

/** A finding is a proposal. One that Tacit threw away, for a false id or quote, is a wrong finding. */
export const review: Measure<ReviewCase> = {
  wanted: ({ finds }) => finds.map(({ words, ...facts }) => ({ facts, words })),
  async ask(stage, { directives, ruleFile }) {
    const { tacit } = stage
    await stage.seed(directives)
    if (ruleFile) writeFileSync(join(stage.workspace(), 'AGENTS.md'), ruleFile)
    const workspace = ruleFile ? stage.workspace() : ''
    const files = planReview(tacit, workspace).files.map(({ path }) => path)
    const { unusable } = await reviewAll(tacit, workspace, files)
    return [
      ...openItems(tacit).map(({ reason, replaces, keeps, text }) => ({
        facts: {
          kind: reason,
          about: [...replaces, ...(keeps ? [keeps] : [])].map(({ id }) => id),
          keeps: keeps?.id,
        },
        text: text || (keeps?.text ?? ''),
      })),
      ...Array.from({ length: unusable }, () => ({ facts: { verified: false } })),
    ]
  },
}
