import type { Tacit } from '../context.ts'
import { agentsFileHolding } from '../directives/agents-md.ts'
import { isUnderTest, scopeOf } from '../directives/status.ts'
import { fitSteering } from '../directives/steering-text.ts'
import { Failure } from '../failure.ts'
import type { Directive, Profile } from '../profile/schema.ts'
import { settingsOf } from '../settings/settings.ts'
import { newTest } from './hold-back.ts'

/** Why a test of the directive could show nothing. */
export type Untestable = 'not-active' | 'not-in-steering' | 'no-analyses'

/** `folder` is one more place in which to look for an `AGENTS.md`. */
export function startTest(tacit: Tacit, profile: Profile, directive: Directive, folder?: string): void {
  if (isUnderTest(directive)) return
  const { steerAgent, autoAnalyze, autoDailyBudget } = settingsOf(tacit)
  const refuse = (reason: Untestable): Failure => new Failure('not-testable', reason)
  if (directive.status !== 'active' || !directive.enabled) throw refuse('not-active')
  if (!steerAgent || !fitSteering(profile.directives, scopeOf(directive)).included.includes(directive))
    throw refuse('not-in-steering')
  const file = agentsFileHolding(tacit, directive, folder)
  if (file) throw new Failure('in-agents-md', file)
  // Only an analysis can say that a correction was for this directive's mistake.
  if (!autoAnalyze || autoDailyBudget === 0) throw refuse('no-analyses')
  directive.test = newTest(tacit.now())
}
