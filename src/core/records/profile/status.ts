import { reasonOf } from './retirement.ts'
import type { Directive, Retirement } from './schema.ts'

/** A workspace's path, or '' for the global scope. */
export const scopeOf = (directive: Directive): string => directive.workspace ?? ''

export const isLive = ({ status }: Directive): boolean => status !== 'retired' && status !== 'removed'

export const isSteering = ({ status, enabled }: Directive): boolean =>
  enabled && (status === 'active' || status === 'candidate')

export const isTaught = ({ source }: Directive): boolean => source === 'user'

export const isUnderTest = ({ test }: Directive): boolean => test?.endedAt === 0

export function requeue(directive: Directive): void {
  directive.status = 'queued'
  delete directive.trial
}

export function retire(directive: Directive, retirement: Retirement, now: number): void {
  Object.assign(directive, {
    status: 'retired',
    enabled: false,
    retiredReason: reasonOf(retirement),
    retirement,
    evaluatedAt: now,
    updatedAt: now,
  })
}

/** Measurements of the old wording or scope do not apply to the new one. */
export function markReworded(directive: Directive, now: number): void {
  Object.assign(directive, { updatedAt: now, wordedAt: now })
  delete directive.notWorking
  delete directive.test
}

/** Why the directive cannot stand in a rule file, where a line holds for everyone and always. */
export function whyNotShared(directive: Directive): 'share-limited' | 'share-inactive' | undefined {
  const { status, enabled, until, branch, temporary } = directive
  if (status !== 'active' || !enabled || isUnderTest(directive)) return 'share-inactive'
  return until || branch || temporary ? 'share-limited' : undefined
}
