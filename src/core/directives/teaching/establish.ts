import type { Why } from '../../records/history.ts'
import { addItem, distinctNamed, idsOf, setItemOpen, updateItem } from '../../records/inbox.ts'
import type { Item, Reason } from '../../records/inbox.ts'
import { recordToldAgain } from '../../records/journal/turns.ts'
import type { Directive, Validity } from '../../records/profile/schema.ts'
import { isLive, isSteering, isTaught, scopeOf } from '../../records/profile/status.ts'
import { settingsOf } from '../../records/settings/settings.ts'
import { addTelling, attachTellings, tellingsOf } from '../../records/tellings.ts'
import { noteRepeat } from '../check-changes.ts'
import { makeOwn, moveDirective, newDirective, reinsert, removeDirective } from '../lifecycle.ts'
import { replaceDirectives, takeEffect } from '../replace.ts'
import { covers, hasRoom, inScopeAt } from '../scopes.ts'
import { saidAgain, setValidity } from '../validity.ts'
import { isSaidAgain, isSameMessage, scopeAgain, takenOutBy, tellableItems } from './match.ts'
import type { Matched, Taught } from './match.ts'

// Applies what was decided for a teaching: one change in the history, or an item in the inbox, with the user's words.

const needsApproval = ({ editing }: Matched): boolean => settingsOf(editing.tacit).reviewCandidates

/** Closes the teaching's inbox item, and records all that has changed. */
function finish({ editing, item, telling }: Matched, why: Why): void {
  const { sessionId, saidAt } = telling
  if (item) setItemOpen(editing.tx, item.id, false)
  editing.history.record({ by: 'listening', why, sessionId, saidAt, items: item && [item.id] })
}

/** The directives that must give way: those it contradicts, and this workspace's exceptions to the rule that it repeats. */
export function displacedBy({ editing, contradicted, live, ended, item, here }: Matched): Directive[] {
  const directives = editing.profile.directives.filter(isLive)
  const same = live ?? ended
  const exceptions = inScopeAt(directives, here).filter(
    ({ overrides }) => same && overrides?.includes(same.id),
  )
  const ids = item ? takenOutBy(editing.tacit, item) : []
  const listed = directives.filter(({ id }) => ids.includes(id))
  return [...new Set([...contradicted, ...exceptions, ...listed])]
}

/**
 * Removes the displaced directives that were themselves still waiting for approval, which changes no
 * steering and so needs none. Returns the others.
 */
function dropUnapproved({ editing, scope }: Matched, displaced: readonly Directive[]): Directive[] {
  const unapproved = displaced.filter(
    (directive) => directive.status === 'queued' && isTaught(directive) && covers(scope, scopeOf(directive)),
  )
  for (const directive of unapproved) {
    removeDirective(editing, directive)
    directive.replaced = true
  }
  return displaced.filter((directive) => !unapproved.includes(directive))
}

/** Asks the user, in the inbox, whether to withdraw the directives. */
export function proposeWithdrawal(teaching: Matched, contradicted: Directive[]): Taught {
  const earlier = tellableItems(teaching.editing.tacit).find(
    ({ text, scope, replaces }) =>
      !text && scope === teaching.scope && idsOf(replaces).some((id) => idsOf(contradicted).includes(id)),
  )
  return toInbox({ ...teaching, text: '', contradicted }, 'conflict', earlier)
}

/** For a teaching with no text of its own. */
export function withdraw(teaching: Matched): Taught {
  const displaced = dropUnapproved(teaching, displacedBy(teaching))
  if (needsApproval(teaching) && displaced.length > 0) {
    finish({ ...teaching, item: undefined }, 'changed-mind')
    return proposeWithdrawal(teaching, displaced)
  }
  replaceDirectives(teaching.editing, idsOf(displaced), teaching.scope)
  finish(teaching, 'changed-mind')
  return undefined
}

function scopeToKeep(teaching: Matched): string {
  const { live, ended, item, scope } = teaching
  // An exception stays an exception, and an old rule comes back only for the scope that it was said for.
  if (live?.overrides || ended) return scope
  const first = live ? scopeOf(live) : item?.scope
  return first === undefined ? scope : scopeAgain(teaching, first)
}

/** The existing directive that can take `scope`. Undefined if a new one is needed. */
function reusable(teaching: Matched, scope: string): Directive | undefined {
  const same = teaching.live ?? teaching.ended
  if (!same || !(covers(scope, scopeOf(same)) || (!isLive(same) && !same.replaced))) return undefined
  // A directive that steers is left as it is while a wider copy of it waits for approval.
  return needsApproval(teaching) && isSteering(same) && scope !== scopeOf(same) ? undefined : same
}

/** A live rule keeps its limits, unless the user replaces it with itself to change them. */
function limitsFor({ limits, live, item, replaces }: Matched, reused: Directive | undefined): Validity {
  if (live && live === reused && !replaces.includes(live.id)) return saidAgain(live, limits)
  const { until = '', branch = '', temporary = false } = { ...item, ...limits }
  return { until, branch, temporary }
}

/** Creates the directive, or brings `reused` back and moves it to `scope`. Its status is left to the caller. */
function place(teaching: Matched, reused: Directive | undefined, text: string, scope: string): Directive {
  const { editing, here, scope: saidFor } = teaching
  const { profile, now } = editing
  const directive = reused ? reinsert(editing, reused) : newDirective(profile, now, text, scope, 'user')
  if (!reused || !isTaught(reused)) directive.origin = 'said'
  moveDirective(editing, directive, scope)
  // Saying it again ends the exceptions wherever it was said for.
  directive.exceptIn = directive.exceptIn?.filter(
    (folder) => !covers(folder, here) && !covers(saidFor, folder),
  )
  if (!directive.exceptIn?.length) delete directive.exceptIn
  return directive
}

/** Makes the teaching a directive that steers, or that waits for approval if `reviewCandidates` is on. */
export function establish(teaching: Matched): Taught {
  const { editing, live, ended, item } = teaching
  const text = (live ?? ended ?? item ?? teaching).text
  const scope = scopeToKeep(teaching)
  const reused = reusable(teaching, scope)
  const displaced = displacedBy(teaching)
  const keepsScope = reused !== undefined && scope === scopeOf(reused)
  const hasPlace = keepsScope && isLive(reused) && isTaught(reused)
  if (!hasPlace && !hasRoom(editing.profile, scope, 'user', idsOf(displaced)))
    return toInbox({ ...teaching, text }, 'scope-full', item)

  // Waiting for the second look is no second telling.
  const isNew = !live && !ended && !isSaidAgain(teaching)
  const why = displaced.length > 0 ? 'changed-mind' : isNew ? 'taught' : 'said-again'
  const wasSteering = reused !== undefined && isSteering(reused)
  const remaining = dropUnapproved(teaching, displaced)
  const directive = place(teaching, reused, text, scope)
  setValidity(directive, limitsFor(teaching, reused), editing.now)
  const replaces = [...new Set([...(directive.replaces ?? []), ...idsOf(remaining)])]
  if (needsApproval(teaching) && !wasSteering) {
    makeOwn(editing, directive)
    Object.assign(directive, { status: 'queued', enabled: true, approvedAt: 0, replaces })
  } else if (needsApproval(teaching)) {
    takeEffect(editing, directive)
    if (remaining.length > 0) proposeWithdrawal(teaching, remaining)
  } else if (keepsScope && !covers(teaching.scope, scope)) {
    // A global rule that is said again in one workspace ends that workspace's exception, and no other.
    replaceDirectives(editing, replaces, teaching.scope)
    takeEffect(editing, directive)
  } else takeEffect(editing, directive, replaces)

  if (item) attachTellings(editing.tx, item.id, directive.id)
  finish(teaching, why)
  return toDirective(teaching, directive)
}

/** One message is one telling, however often the model lists it. */
function hasTelling({ editing, telling }: Matched, owner: 'directive' | 'item', id: string): boolean {
  return tellingsOf(editing.tacit, owner, id).some((each) => isSameMessage(each, telling))
}

/** Adds an item for the teaching, or updates the `earlier` item that says the same. */
export function toInbox(teaching: Matched, reason: Reason, earlier: Item | undefined): Taught {
  const { editing, text, scope, limits, contradicted, contradictedItems, telling, past } = teaching
  const { tacit, tx, now } = editing
  const replaces = distinctNamed([...(earlier?.replaces ?? []), ...contradicted])
  const opposes = [...(earlier?.opposes ?? []), ...idsOf(contradictedItems)]
  const fields = { reason, replaces, ...limits, ...(opposes.length > 0 && { opposes }) }
  const item = earlier
    ? { ...earlier, ...fields, scope: scopeAgain(teaching, earlier.scope), detail: undefined, at: now }
    : addItem(tacit, tx, { ...fields, text, scope, past })
  if (earlier) updateItem(tx, item)
  if (!hasTelling(teaching, 'item', item.id)) addTelling(tx, { ...telling, directive: null, item: item.id })
  return item.id
}

/**
 * Adds a telling to the directive. A correction also counts as a recurrence, and a repeat while it steered may
 * give it a judged check, or arm the check that it has.
 */
export function toDirective(teaching: Matched, directive: Directive): Taught {
  const { editing, telling, steersHere } = teaching
  const { id, check } = directive
  if (hasTelling(teaching, 'directive', id)) return id
  addTelling(editing.tx, { ...telling, directive: id, item: null })
  if (telling.correction)
    recordToldAgain(editing.tx, id, telling.sessionId, telling.repliesTo, telling.saidAt)
  const isRepeat = check
    ? (check.by === 'model' ? directive.createdAt : check.setAt) <= telling.saidAt
    : !teaching.past
  if (steersHere && isRepeat) noteRepeat(editing, directive, telling.sessionId)
  return id
}
