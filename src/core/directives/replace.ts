import { Failure } from '../base/failure.ts'
import type { Directive } from '../records/profile/schema.ts'
import { isLive, isTaught, scopeOf } from '../records/profile/status.ts'
import { copyTellings } from '../records/tellings.ts'
import { makeOwn, removeDirective } from './lifecycle.ts'
import { covers, liveIn } from './scopes.ts'
import type { Editing } from './settle.ts'
import { fitsAsCandidate, startTrial } from './trials.ts'
import { isSameText } from './wording.ts'

/**
 * A change of mind in `scope`. The named directives stop steering there, and so does every copy of their
 * texts. One that holds more widely stays in force elsewhere.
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
    if (covers(scope, scopeOf(old))) {
      removeDirective(now, old)
      old.replaced = true
      // Its exceptions go on with the directive that takes its place.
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

/** A taught directive starts to steer. It takes the place of `replaces`, and absorbs its copies in narrower scopes. */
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
      !isSameText(copy.text, directive.text)
    )
      continue
    copyTellings(tx, copy.id, directive.id)
    removeDirective(now, copy)
  }
}

/** A taught directive then steers at once. A distilled one starts its trial or, if the scope has one running, is next. */
export function approveDirective(editing: Editing, directive: Directive): void {
  const { tacit, profile, now } = editing
  if (directive.status !== 'queued') throw new Failure('bad-request', 'id', { reason: 'not-queued' })
  Object.assign(directive, { approvedAt: now, enabled: true })
  if (isTaught(directive)) return takeEffect(editing, directive, directive.replaces ?? [])
  const taken = liveIn(profile, scopeOf(directive)).some(({ status }) => status === 'candidate')
  if (!taken && fitsAsCandidate(tacit, profile, directive)) startTrial(tacit, directive)
}
