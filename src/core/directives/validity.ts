// A directive that is limited in time, or to a branch.
import picomatch from 'picomatch'
import { DAY_MS, dayOf } from '../base/calendar.ts'
import type { Day } from '../base/calendar.ts'
import { Failure } from '../base/failure.ts'
import type { Directive, Validity } from '../records/profile/schema.ts'
import { isLive, isSteering } from '../records/profile/status.ts'
import { branchAt } from '../store/workspaces.ts'

/** When and where a conversation is. `branch` is empty outside a checkout, and on a detached head. */
export interface Moment {
  today: Day
  branch: string
}

/** The branch is read only if a directive depends on it. */
export function momentAt(now: number, directives: readonly Directive[], cwd: string): Moment {
  return { today: dayOf(now), branch: directives.some(({ branch }) => branch) ? branchAt(cwd) : '' }
}

/** `wanted` is a name or a glob. */
export const isBranch = (branch: string, wanted: string): boolean =>
  branch !== '' && (branch === wanted || picomatch.isMatch(branch, wanted))

export function validAt(directives: readonly Directive[], { today, branch }: Moment): Directive[] {
  return directives.filter(
    (each) => !(each.until && each.until < today) && !(each.branch && !isBranch(branch, each.branch)),
  )
}

export const hasExpired = (directive: Directive, now: number): boolean =>
  directive.until !== undefined && isLive(directive) && directive.until < dayOf(now)

/** Whether `inner` can be off at a time, or on a branch, at which `outer` holds. It is then an exception to that, and never replaces it. */
export function isNarrower(inner: Validity, outer: Validity): boolean {
  return Boolean(
    (inner.until && !(outer.until && outer.until <= inner.until)) ||
    (inner.branch && inner.branch !== outer.branch) ||
    (inner.temporary && !outer.temporary),
  )
}

/** What is undefined stays, and what is empty or false is taken off. Throws for a last day that has passed. */
export function setValidity(directive: Directive, { until, branch, temporary }: Validity, now: number): void {
  if (until && until !== directive.until && until < dayOf(now))
    throw new Failure('bad-request', until, { reason: 'until-passed' })
  for (const [field, value] of Object.entries({ until, branch, temporary })) {
    if (value) Reflect.set(directive, field, value)
    else if (value !== undefined) Reflect.deleteProperty(directive, field)
  }
  if (temporary) directive.confirmedAt = now
}

/** A rule that is said again keeps the kinds of limit that it has. The new words can only move its end, or add a branch. */
export function saidAgain({ until, branch, temporary }: Validity, said: Validity): Validity {
  const isNew = branch && said.branch && !isBranch(said.branch, branch)
  return {
    until: until && (said.until ?? until),
    branch: isNew ? `{${branch},${said.branch}}` : branch,
    temporary,
  }
}

const ASK_EVERY_MS = 14 * DAY_MS

/** When the inbox is to ask whether a temporary directive is still true. Never, for any other. */
export const askAt = (directive: Directive): number =>
  directive.temporary && isSteering(directive)
    ? (directive.confirmedAt ?? directive.createdAt) + ASK_EVERY_MS
    : Infinity
