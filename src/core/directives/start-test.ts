import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import { isUnderTest, scopeOf } from '../records/profile/status.ts'
import { isPaused, settingsOf } from '../records/settings/settings.ts'
import { agentsFileHolding } from './agents-md.ts'
import { currentCheck } from './check-state.ts'
import { newTest } from './hold-back.ts'
import { fitSteering } from './steering-text.ts'

/** Why a test of the directive could show nothing. */
export type Untestable = 'not-active' | 'not-in-steering' | 'no-analyses'

/** `folder` is one more place in which to look for an `AGENTS.md`. */
export function startTest(tacit: Tacit, profile: Profile, directive: Directive, folder?: string): void {
  if (isUnderTest(directive)) return
  // Nothing is counted while paused, so the test would withhold the directive for nothing.
  if (isPaused(tacit)) throw new Failure('paused')
  const { steerAgent, autoAnalyze, autoDailyBudget } = settingsOf(tacit)
  const refuse = (reason: Untestable): Failure => new Failure('not-testable', reason)
  if (directive.status !== 'active' || !directive.enabled) throw refuse('not-active')
  if (
    !steerAgent ||
    !fitSteering(settingsOf(tacit), profile.directives, scopeOf(directive)).included.includes(directive)
  )
    throw refuse('not-in-steering')
  const file = agentsFileHolding(tacit, directive, folder)
  if (file) throw new Failure('in-agents-md', file)
  // A model's judgement is not sound enough to decide a test.
  const hasCheck = currentCheck(directive)?.judge === false
  // Without a check, only an analysis can say that a correction was for this directive's mistake.
  if (!hasCheck && (!autoAnalyze || autoDailyBudget === 0)) throw refuse('no-analyses')
  directive.test = { ...newTest(tacit.now()), ...(hasCheck && { outcome: 'check' }) }
}
