import type { Tacit } from '../context/tacit.ts'
import { judge } from '../evidence/verdict.ts'
import { checkedFamilies } from '../records/checks.ts'
import { familiesOf } from '../records/journal/held-turns.ts'
import type { Directive, HoldBackTest } from '../records/profile/schema.ts'
import { retire } from '../records/profile/status.ts'

export function newTest(now: number): HoldBackTest {
  const { finished: _finished, ...result } = judge([])
  return { startedAt: now, endedAt: 0, stopped: false, ...result }
}

/** Recounts a running test from the journal. A verdict ends it, and harm retires the directive. */
export function advanceTest(tacit: Tacit, directive: Directive): void {
  const { test } = directive
  if (!test) return
  const { finished, ...result } = judge(
    (test.outcome === 'check' ? checkedFamilies : familiesOf)(tacit, directive.id, test.startedAt),
  )
  Object.assign(test, result)
  if (!finished) return
  test.endedAt = tacit.now()
  const { harmIn } = test
  if (!harmIn) return
  const [from = 0, to = 0] = [test.without, test.with].map(
    (arm) => arm[harmIn] / (harmIn === 'corrections' ? (arm.answered ?? arm.turns) : arm.turns),
  )
  retire(directive, { by: 'test', measure: harmIn, from, to }, tacit.now())
}

export function stopTest(tacit: Tacit, { test }: Directive): void {
  if (test?.endedAt === 0) Object.assign(test, { endedAt: tacit.now(), stopped: true })
}
