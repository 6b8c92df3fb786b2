import type { Tacit } from '../context.ts'
import { percent, retire } from '../directives/status.ts'
import type { Directive, HoldBackTest } from '../profile/schema.ts'
import { DURING_HOLDING } from './held-turns.ts'
import { judge } from './verdict.ts'
import type { Family } from './verdict.ts'

export function newTest(now: number): HoldBackTest {
  const { finished: _finished, ...result } = judge([])
  return { startedAt: now, endedAt: 0, stopped: false, ...result }
}

/** A turn counts in the arm that its conversation drew, whatever happened next: that keeps the arms alike. */
function familiesOf({ store }: Tacit, id: string, startedAt: number): Family[] {
  return store
    .all<Omit<Family, 'held'> & { held: number }>(
      `SELECT h.held, count(*) AS turns, total(t.corrected AND m.turn IS NOT NULL) AS mistakes, total(t.corrected) AS corrections
       FROM holdings h CROSS JOIN turns t ON ${DURING_HOLDING}
       LEFT JOIN mistakes m ON m.directive = h.directive AND m.session = t.session AND m.turn = t.turn
       WHERE h.directive = ?1 AND h.frozenAt >= ?2 AND h.test = ?2 GROUP BY h.family, h.held`,
      id,
      startedAt,
    )
    .map((family) => ({ ...family, held: family.held > 0 }))
}

/** Recounts a running test from the journal. A verdict ends it, and harm retires the directive. */
export function advanceTest(tacit: Tacit, directive: Directive): void {
  const { test } = directive
  if (!test) return
  const { finished, ...result } = judge(familiesOf(tacit, directive.id, test.startedAt))
  Object.assign(test, result)
  if (!finished) return
  test.endedAt = tacit.now()
  const { harmIn } = test
  if (!harmIn) return
  const [without, held] = [test.without, test.with].map((arm) => percent(arm[harmIn] / arm.turns))
  const rate = harmIn === 'mistakes' ? 'rate of its own mistake' : 'correction rate'
  retire(directive, `hold-back test: ${rate} went from ${without} to ${held}`, tacit.now())
}

export function stopTest(tacit: Tacit, { test }: Directive): void {
  if (test?.endedAt === 0) Object.assign(test, { endedAt: tacit.now(), stopped: true })
}
