import { Failure } from '../base/failure.ts'
import { latestChanges, madeBy } from '../records/history.ts'
import { MAX_CHECK_ENTRIES, conditionsOf, tidyConditions } from '../records/profile/check.ts'
import type { Conditions } from '../records/profile/check.ts'
import type { Directive } from '../records/profile/schema.ts'
import { isLive, isTaught, requeue, scopeOf } from '../records/profile/status.ts'
import { settingsOf } from '../records/settings/settings.ts'
import { copyTellings } from '../records/tellings.ts'
import { choose, setConditions } from './check-changes.ts'
import { currentCheck, isArmed, wordingHash } from './check-state.ts'
import { findDirective, makeOwn, reinsert, removeDirective, twinOf } from './lifecycle.ts'
import { covers, hasRoom, overlaps } from './scopes.ts'
import type { Editing } from './recorder.ts'
import { startTrialIfFree } from './trials.ts'
import { isNarrower } from './validity.ts'
import { isSameText } from './wording.ts'

/**
 * A change of mind in `scope`. The named directives stop steering there, and so does every copy of their
 * texts. One with a wider scope gets an exception here, and still steers elsewhere. So does one
 * whose successor is limited in time or to a branch.
 */
export function replaceDirectives(
  editing: Editing,
  ids: string[],
  scope: string,
  successor?: Directive,
): void {
  const live = editing.profile.directives.filter((each) => isLive(each) && each !== successor)
  const named = live.filter(({ id }) => ids.includes(id))
  for (const old of live.filter((each) => named.some(({ text }) => isSameText(text, each.text)))) {
    if (!overlaps(scope, scopeOf(old))) continue
    if (covers(scope, scopeOf(old)) && !(successor && isNarrower(successor, old))) {
      removeDirective(editing, old)
      old.replaced = true
      // If the old one was an exception to a wider rule, so is its successor.
      if (successor) override(successor, old.overrides ?? [])
    } else if (successor) override(successor, [old.id])
    else old.exceptIn = [...new Set([...(old.exceptIn ?? []), scope])]
  }
}

function override(directive: Directive, ids: readonly string[]): void {
  const others = ids.filter((id) => id !== directive.id)
  if (others.length > 0) directive.overrides = [...new Set([...(directive.overrides ?? []), ...others])]
}

/**
 * For a directive that has been narrowed. Brings back those that it replaced and no longer covers, and
 * returns their ids, so that it can become an exception to them.
 */
export function giveBack(editing: Editing, directive: Directive): string[] {
  const { tacit, profile, now } = editing
  const edits = latestChanges(tacit, -1, directive.id)
    .filter((change) => !change.undone && madeBy(change) === directive.id && (change.items ?? []).length < 2)
    .flatMap((change) => change.edits)
  return edits.flatMap(({ id, before, after }) => {
    if (!before || !isLive(before) || !after.replaced) return []
    const scope = scopeOf(before)
    const isCovered = covers(scopeOf(directive), scope) && !isNarrower(directive, before)
    const isStillOut = (findDirective(profile, id) ?? after).replaced && !twinOf(profile, before.text, scope)
    if (isCovered || !isStillOut || !hasRoom(profile, scope, before.source)) return []
    const old = Object.assign(reinsert(editing, after), structuredClone(before), { updatedAt: now })
    delete old.replaced
    if (old.status === 'candidate') requeue(old)
    return id
  })
}

const LISTS = ['commands', 'paths', 'read'] as const

/** One check that matches what either does. Undefined unless they differ only in their lists. */
function joinConditions(a: Conditions, b: Conditions): Conditions | undefined {
  const lists = Object.fromEntries(LISTS.map((key) => [key, [...a[key], ...b[key]]]))
  const [joined, other] = [tidyConditions({ ...a, ...lists }), tidyConditions({ ...b, ...lists })]
  const fits = LISTS.every((key) => joined[key].length <= MAX_CHECK_ENTRIES)
  return fits && JSON.stringify(joined) === JSON.stringify(other) ? joined : undefined
}

/**
 * Removes `copy`, and gives `kept` its quotes, its check and the exceptions to it. Returns false, having
 * changed nothing, if both have a check and the two cannot be joined.
 */
export function absorb(editing: Editing, kept: Directive, copy: Directive): boolean {
  const { tacit, tx, profile } = editing
  const [own, moving] = [currentCheck(kept), currentCheck(copy)]
  if (moving) {
    const conditions = own ? joinConditions(own, moving) : conditionsOf(moving)
    if (!conditions) return false
    const { armChecks } = settingsOf(tacit)
    const wasArmed = [kept, copy].some((each) => isArmed(each, armChecks))
    if (own) setConditions(editing, kept, conditions, own.by === 'user' ? 'user' : moving.by)
    else kept.check = { ...moving, wording: wordingHash(kept.text) }
    if (wasArmed && !isArmed(kept, armChecks)) choose(editing, kept, 'armed')
    delete copy.check
  }
  copyTellings(tx, copy.id, kept.id)
  for (const other of profile.directives)
    if (other !== kept && other.overrides?.includes(copy.id)) override(other, [kept.id])
  removeDirective(editing, copy)
  return true
}

/** Makes the directive taught and active. It replaces `replaces`, and absorbs its copies in narrower scopes. */
export function takeEffect(editing: Editing, directive: Directive, replaces: string[] = []): void {
  const scope = scopeOf(directive)
  if (!isTaught(directive) || directive.status !== 'active') makeOwn(editing, directive)
  directive.enabled = true
  const overridden = directive.overrides ?? []
  delete directive.overrides
  replaceDirectives(editing, [...replaces, ...overridden], scope, directive)
  for (const copy of editing.profile.directives) {
    const isInside = copy !== directive && covers(scope, scopeOf(copy)) && !isNarrower(directive, copy)
    if (isInside && isLive(copy) && isSameText(copy.text, directive.text)) absorb(editing, directive, copy)
  }
}

/** An approved taught directive steers at once. A distilled one starts its trial when the scope has none running. */
export function approveDirective(editing: Editing, directive: Directive): void {
  const { tacit, profile, now } = editing
  if (directive.status !== 'queued') throw new Failure('bad-request', 'id', { reason: 'not-queued' })
  Object.assign(directive, { approvedAt: now, enabled: true })
  if (isTaught(directive)) takeEffect(editing, directive, directive.replaces)
  else startTrialIfFree(tacit, profile, directive)
}
