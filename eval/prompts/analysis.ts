import type { TurnScript } from '../../scripts/lab/logs.ts'
import { analyze } from '../../src/core/operations/analysis.ts'
import { mistakesIn } from '../../src/core/records/journal/turns.ts'
import type { Measure } from '../case.ts'
import type { Words } from '../grade.ts'
import { SESSION } from '../stage.ts'
import type { Seed } from '../stage.ts'

export interface AnalysisCase {
  directives?: Seed[]
  previous?: TurnScript
  turn: TurnScript
  /** The user's next message. Tacit sends it only if its own detector takes it for a correction. */
  followUp?: string
  /** The improved prompt. Absent if the turn had no problem and was not corrected. */
  fault?: Words
  fallsUnder?: string[]
}

/** A finding is the verdict that a turn was corrected, its problems with the improved prompt, or a directive that it broke. */
export const analysis: Measure<AnalysisCase> = {
  wanted: ({ followUp, fault, fallsUnder = [] }) => [
    ...(fault && followUp ? [{ facts: { wasCorrection: true } }] : []),
    ...(fault ? [{ facts: { hasProblems: true }, words: fault }] : []),
    ...fallsUnder.map((id) => ({ facts: { fallsUnder: id } })),
  ],
  async ask(stage, { directives, previous, turn, followUp }) {
    await stage.seed(directives)
    stage.converse([...(previous ? [previous] : []), turn, ...(followUp ? [{ prompt: followUp }] : [])])
    const number = previous ? 2 : 1
    const asked = { sessionId: SESSION, turn: number, force: false }
    const { report } = await analyze.run(stage.tacit, asked, stage.tacit.signal)
    const kinds = report.problems.map(({ kind }) => kind)
    return [
      ...(report.followUp ? [{ facts: { wasCorrection: true } }] : []),
      ...(kinds.length > 0 ? [{ facts: { hasProblems: true, kinds }, text: report.improvedPrompt }] : []),
      ...mistakesIn(stage.tacit, SESSION, number).map((id) => ({ facts: { fallsUnder: id } })),
    ]
  },
}
