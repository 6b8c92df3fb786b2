import { expect, test } from 'vitest'
import { readEvent } from '../../../src/core/agents/dsh/events.ts'
import { excerptLimits } from '../../../src/core/timeline/digest.ts'
import { fold, initialState } from '../../../src/core/timeline/fold.ts'
import { STEERING_HEADING } from '../../../src/core/timeline/labels.ts'

const STEERING = `${STEERING_HEADING}\n- Use pnpm.`
const REPLACE = { op: 'replace', startSeq: 3, endSeq: 3 }

const system = (texts, source = {}, surfaceOp = 'append') => ({
  type: 'system/message',
  surfaceOp,
  data: {
    message: {
      content: texts.map((text) => ({ type: 'text', text })),
      source: { kind: 'system-prompt', ...source },
    },
  },
})
const active = (name, contentIndex) => ({ name, order: 1, state: 'active', contentIndex })

/** Each step is an event, and whether the agent holds the steering after it. */
function expectSteered(steps) {
  let state = initialState()
  const steered = steps.map(
    ([row]) => (state = fold(state, readEvent(row), excerptLimits(1))).request.steered,
  )
  expect(steered).toEqual(steps.map(([, expected]) => expected))
}

// Source: deepseek-harness packages/core/system-prompt/src/admission.ts@292efc0.
test('late 0.2 logs only the sections that changed', () => {
  const whole = { reset: true, sections: [active('persona', 0), active('tacit:steering', 1)] }
  expectSteered([
    [system(['Be brief.', STEERING], whole), true],
    [system(['This replaces the plan.', 'Plan first.'], { sections: [active('plan', 1)] }), true],
    [system(['These no longer apply.', ''], { sections: [active('tacit:steering', 1)] }), false],
    [system([`A note quotes ${STEERING}`], { sections: [active('notes', 0)] }), false],
    [system(['Be brief.', STEERING], whole, REPLACE), true],
    [
      system(['Retired.'], { sections: [{ name: 'tacit:steering', state: 'retired', noticeIndex: [0] }] }),
      false,
    ],
    [system([STEERING], { sections: [active('tacit:steering', 0)] }), true],
    [system(['Only this.'], { reset: true, complete: true, sections: [active('persona', 0)] }), false],
  ])
})

// Source: the rule for system nodes in the harness's agent-loop README, read in an excerpt.
test('from 0.1.5 a changed prompt may replace the first system message and empty the later ones', () => {
  expectSteered([
    [system([`Be brief.\n${STEERING}`]), true],
    [system([], {}, REPLACE), true],
    [system(['Be brief.'], {}, REPLACE), false],
  ])
})
