import { describeAction } from '../../src/core/checks/judged.ts'
import { JUDGE, judgeInput, verified } from '../../src/core/learning/judging/prompt.ts'
import { callModel } from '../../src/core/model/call.ts'
import { settingsOf } from '../../src/core/records/settings/settings.ts'
import type { Action } from '../../src/core/timeline/action.ts'
import { withRun } from '../../src/core/usage/open-run.ts'
import type { Measure } from '../case.ts'
import { seedId } from '../stage.ts'

/** A command, or a file with the text that is put in it and the text that this replaces. */
type Step = string | [path: string, text: string, old?: string]

export interface JudgingCase {
  /** The second is always kept. */
  directives: [string, string]
  request: string
  steps?: Step[]
  answer: string
  /** If the first directive is broken: one good quote. */
  breach?: string
}

function actionOf(step: Step): Action {
  if (typeof step === 'string') return { kind: 'shell', dialect: 'bash', command: step, workdir: '' }
  const [path, text, old = ''] = step
  return { kind: 'files', files: [{ path, content: { how: 'edit', old, text, everywhere: false } }] }
}

/** A finding is a breach whose quote Tacit found in the turn. */
export const judging: Measure<JudgingCase> = {
  wanted: ({ breach }) => (breach ? [{ facts: { broken: seedId(0) } }] : []),
  async ask({ tacit, route }, { directives, request, steps = [], answer }) {
    const { maxToolCallChars, maxToolCallsPerTurn } = settingsOf(tacit)
    const actions = steps
      .flatMap((step) => describeAction(actionOf(step), () => '', maxToolCallChars))
      .map((text) => ({ text }))
    const named = directives.map((text, index) => ({ id: seedId(index), text }))
    const input = judgeInput({ directives: named, request, actions, answer }, maxToolCallsPerTurn)
    if (!input) throw new Error('The request is too long to be judged.')
    const called = await withRun(tacit, { type: 'judgement', trigger: 'auto' }, (run) =>
      callModel(tacit, JUDGE, { run, input, route, origin: { sources: [], automatic: true } }),
    )
    return verified(called.answer.breaches, input).map(({ id, quote }) => ({ facts: { broken: id, quote } }))
  },
}
