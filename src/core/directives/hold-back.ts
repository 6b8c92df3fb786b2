import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import { judge } from '../evidence/verdict.ts'
import { checkedFamilies } from '../records/checks.ts'
import { familiesOf } from '../records/journal/held-turns.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import { isUnderTest, retire } from '../records/profile/status.ts'
import { isPaused, settingsOf } from '../records/settings/settings.ts'
import { agentsFileHolding } from './agents-md.ts'
import { currentCheck } from './check-state.ts'
import { fitsIn } from './trials.ts'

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

/** `folder` is one more place in which to look for an `AGENTS.md`. */
export function startTest(tacit: Tacit, profile: Profile, directive: Directive, folder?: string): void {
  if (isUnderTest(directive)) return
  // Nothing is counted while paused, so the test would withhold the directive for nothing.
  if (isPaused(tacit)) throw new Failure('paused')
  const { steerAgent, autoAnalyze, autoDailyBudget } = settingsOf(tacit)
  if (directive.status !== 'active' || !directive.enabled) throw new Failure('not-testable', 'not-active')
  if (!steerAgent || !fitsIn(tacit, profile.directives, directive))
    throw new Failure('not-testable', 'not-in-steering')
  const file = agentsFileHolding(tacit, directive, folder)
  if (file) throw new Failure('in-agents-md', file)
  // A model's judgement is not sound enough to decide a test.
  const hasCheck = currentCheck(directive)?.judge === false
  // Without a check, only an analysis can say that a correction was for this directive's mistake.
  if (!hasCheck && (!autoAnalyze || autoDailyBudget === 0)) throw new Failure('not-testable', 'no-analyses')
  const { finished: _finished, ...counts } = judge([])
  directive.test = { startedAt: tacit.now(), endedAt: 0, stopped: false, ...counts }
  if (hasCheck) directive.test.outcome = 'check'
}
