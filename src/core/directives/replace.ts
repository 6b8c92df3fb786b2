import { Failure } from '../base/failure.ts'
import type { Directive } from '../records/profile/schema.ts'
import { isLive, isTaught, scopeOf } from '../records/profile/status.ts'
import { copyTellings } from '../records/tellings.ts'
import { makeOwn, removeDirective } from './lifecycle.ts'
import { covers, liveIn } from './scopes.ts'
import type { Editing } from './recorder.ts'
import { fitsAsCandidate, startTrial } from './trials.ts'
import { isNarrower } from './validity.ts'
import { isSameText } from './wording.ts'

/**
 * A change of mind in `scope`. The named directives stop steering there, and so does every copy of their
 * texts. One with a wider scope gets an exception here, and still steers elsewhere. So does one
 * whose successor is limited in time or to a branch.
 */
export function replaceDirectives(
  { profile, now }: Editing,
  ids: readonly string[],
  scope: string,
  successor?: Directive,
): void {
  const live = profile.directives.filter((directive) => isLive(directive) && directive !== successor)
  const named = live.filter(({ id }) => ids.includes(id))
  for (const old of live.filter((each) => named.some(({ text }) => isSameText(text, each.text)))) {
    if (
      successor &&
      isNarrower(successor, old) &&
      (covers(scope, scopeOf(old)) || covers(scopeOf(old), scope))
    )
      override(successor, [old.id])
    else if (covers(scope, scopeOf(old))) {
      removeDirective(now, old)
      old.replaced = true
      // If the old one was an exception to a wider rule, so is its successor.
      if (successor && old.overrides)
        override(
          successor,
          old.overrides.filter((id) => id !== successor.id),
        )
    } else if (!covers(scopeOf(old), scope)) continue
    else if (successor) override(successor, [old.id])
    else old.exceptIn = [...new Set([...(old.exceptIn ?? []), scope])]
  }
}

function override(directive: Directive, ids: readonly string[]): void {
  if (ids.length > 0) directive.overrides = [...new Set([...(directive.overrides ?? []), ...ids])]
}

/** Makes the directive taught and active. It replaces `replaces`, and absorbs its copies in narrower scopes. */
export function takeEffect(editing: Editing, directive: Directive, replaces: readonly string[]): void {
  const { profile, tx, now } = editing
  const scope = scopeOf(directive)
  if (!isTaught(directive) || directive.status !== 'active') makeOwn(directive, now)
  directive.enabled = true
  const overridden = directive.overrides ?? []
  delete directive.overrides
  replaceDirectives(editing, [...replaces, ...overridden], scope, directive)
  for (const copy of profile.directives) {
    if (
      copy === directive ||
      !isLive(copy) ||
      !covers(scope, scopeOf(copy)) ||
      isNarrower(directive, copy) ||
      !isSameText(copy.text, directive.text)
    )
      continue
    copyTellings(tx, copy.id, directive.id)
    // An exception to the copy is an exception to the directive that absorbs it.
    for (const other of profile.directives)
      if (other !== directive && other.overrides?.includes(copy.id)) override(other, [directive.id])
    removeDirective(now, copy)
  }
}

/** An approved taught directive steers at once. A distilled one starts its trial when the scope has none running. */
export function approveDirective(editing: Editing, directive: Directive): void {
  const { tacit, profile, now } = editing
  if (directive.status !== 'queued') throw new Failure('bad-request', 'id', { reason: 'not-queued' })
  Object.assign(directive, { approvedAt: now, enabled: true })
  if (isTaught(directive)) return takeEffect(editing, directive, directive.replaces ?? [])
  const taken = liveIn(profile, scopeOf(directive)).some(({ status }) => status === 'candidate')
  if (!taken && fitsAsCandidate(tacit, profile, directive)) startTrial(tacit, directive)
}
