import type { Directive } from './schema.ts'

/** A workspace's path, or '' for the global scope. */
export const scopeOf = (directive: Directive): string => directive.workspace ?? ''

export const isLive = ({ status }: Directive): boolean => status !== 'retired' && status !== 'removed'

export const isSteering = ({ status, enabled }: Directive): boolean =>
  enabled && (status === 'active' || status === 'candidate')

export const isUnderTest = ({ test }: Directive): boolean => test?.endedAt === 0

export function requeue(directive: Directive): void {
  directive.status = 'queued'
  delete directive.trial
}

export function retire(directive: Directive, reason: string, now: number): void {
  Object.assign(directive, {
    status: 'retired',
    enabled: false,
    retiredReason: reason,
    evaluatedAt: now,
    updatedAt: now,
  })
}

/** What was measured of the directive as it stood says nothing about it as it is now. */
export function markReworded(directive: Directive, now: number): void {
  Object.assign(directive, { updatedAt: now, wordedAt: now })
  delete directive.notWorking
  delete directive.test
}

export const percent = (rate: number): string => `${Math.round(rate * 100)}%`
