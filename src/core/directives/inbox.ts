import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import type { Why } from '../records/history.ts'
import { idsOf, isKeptWithAll, named, openItems, setItemOpen } from '../records/inbox.ts'
import type { Item, Named } from '../records/inbox.ts'
import { deleteMessages, isParked, retryMessages, waitingMessages } from '../records/messages.ts'
import type { Message } from '../records/messages.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import { isLive, isSteering, isTaught, scopeOf } from '../records/profile/status.ts'
import { attachTellings } from '../records/tellings.ts'
import { choose, isCheckNote, setConditions, subjectOfNote } from './check-changes.ts'
import { editDirective } from './edit.ts'
import type { Wanted } from './edit.ts'
import { findingItemId, findingsOf, replyTo } from './findings.ts'
import {
  addDirective,
  moveDirective,
  removeDirective,
  requireDirective,
  requirePlace,
  twinOf,
} from './lifecycle.ts'
import { absorb, replaceDirectives, takeEffect } from './replace.ts'
import { narrowWidened, widenedDirective } from './scope-questions.ts'
import { covers, hasRoom, scopeFor } from './scopes.ts'
import type { Editing } from './recorder.ts'
import { takenOutBy } from './teaching/match.ts'
import { askAt, saidAgain, setValidity } from './validity.ts'
import { MAX_TAUGHT_CHARS, isSameText, requireConsent } from './wording.ts'

// What the user does with an item of the inbox.

/** In place of the item's own. */
type Keeping = Pick<Wanted, 'text' | 'asTyped' | 'workspace'>

function requireOpen(tacit: Tacit, id: string): Item {
  const item = openItems(tacit).find((each) => each.id === id)
  if (!item) throw new Failure('unknown-item', id)
  return item
}

/** Such a directive is in the inbox under its own id. */
export const isAskedAbout = (directive: Directive, now: number): boolean =>
  (directive.status === 'queued' && directive.enabled && isTaught(directive)) || askAt(directive) <= now

export const messageItemId = ({ id }: Message): string => `m${id}`

export const isProposal = ({ reason }: Pick<Item, 'reason'>): boolean =>
  ['everywhere', 'duplicate', 'contradiction', 'in-file', 'against-file', 'unshared'].includes(reason)

/** Whether what the item asks about has changed since. */
export function isStale(profile: Profile, item: Item): boolean {
  if (isCheckNote(item)) return !subjectOfNote(profile, item)
  if (item.reason === 'widened' && item.keeps) return !widenedDirective(profile, item)
  const stands = ({ id, text }: Named): boolean =>
    profile.directives.some((each) => each.id === id && each.text === text && isLive(each))
  return isProposal(item) && !item.replaces.concat(item.keeps ?? []).every(stands)
}

function acceptProposal(editing: Editing, item: Item): Directive | undefined {
  const { profile } = editing
  const ids = idsOf(item.replaces)
  const kept = item.keeps && requireDirective(profile, item.keeps.id)
  if (!kept || item.reason === 'contradiction')
    replaceDirectives(editing, ids, kept ? scopeOf(kept) : item.scope, kept)
  if (!kept) return undefined
  const isOwn = (directive: Directive): boolean => isTaught(directive) && isSteering(directive)
  if (item.reason !== 'contradiction')
    for (const old of ids.map((id) => requireDirective(profile, id))) {
      // The one that stays must hold wherever a duplicate did.
      if (!covers(scopeOf(kept), scopeOf(old)))
        moveDirective(editing, kept, covers(scopeOf(old), scopeOf(kept)) ? scopeOf(old) : '')
      if (isOwn(old) && !isOwn(kept)) takeEffect(editing, kept)
      if (isLive(old) && !absorb(editing, kept, old))
        throw new Failure('bad-check', old.id, { reason: 'two-checks' })
    }
  // It absorbs the copies that were made after the proposal.
  if (item.reason === 'everywhere' && isOwn(kept)) takeEffect(editing, kept)
  // A duplicate's new wording says the same, so its check still fits.
  if (item.text) editDirective(editing, kept, { text: item.text, keepCheck: item.reason === 'duplicate' })
  requirePlace(profile, kept)
  return kept
}

function keepTeaching(editing: Editing, item: Item, keeping: Keeping = {}): Directive | undefined {
  const { text: typed, workspace, asTyped } = keeping
  const { profile, tx, now } = editing
  const scope = workspace === undefined ? item.scope : scopeFor(workspace)
  const replaces = takenOutBy(editing.tacit, item)
  requireConsent(typed, asTyped)
  const text = typed ?? item.text
  if (item.reason === 'loosens' && isSameText(text, item.text)) throw new Failure('directive-policy')
  if (text === '' && replaces.length > 0) {
    replaceDirectives(editing, replaces, scope)
    return undefined
  }
  // Keeping is not typing: `forget` must still know that these words came from a conversation.
  const twin = twinOf(profile, text, scope)
  const wasTyped = twin !== undefined && isTaught(twin) && twin.origin !== 'said'
  const { directive, duplicate } = addDirective(editing, text, scope, replaces, typed !== undefined)
  setValidity(directive, duplicate ? saidAgain(directive, item) : item, now)
  if (item.evidence) directive.evidence = [...item.evidence, ...directive.evidence]
  else if (!wasTyped && text === item.text) directive.origin = item.reason === 'shared' ? 'imported' : 'said'
  if (item.reason === 'shared' && item.check) setConditions(editing, directive, item.check, 'user')
  // An unverified item holds the whole message, which is not a quote of the rule.
  if (item.reason !== 'unverified-quote') attachTellings(tx, item.id, directive.id)
  takeEffect(editing, directive, replaces)
  return directive
}

/** Returns the directive that it made or kept, if any. */
function keep(editing: Editing, item: Item, keeping: Keeping): Directive | undefined {
  if (isStale(editing.profile, item)) throw new Failure('changed-meanwhile', item.id)
  const checked = isCheckNote(item) && subjectOfNote(editing.profile, item)
  if (checked) {
    // The check goes back to what it was: armed again, or confirmed for the new wording.
    choose(editing, checked, item.reason === 'check-overridden' ? 'armed' : checked.check?.chosen)
    return checked
  }
  if (isProposal(item)) return acceptProposal(editing, item)
  const widened = widenedDirective(editing.profile, item)
  // It stays global, unless the user names a workspace.
  if (widened) editDirective(editing, widened, keeping)
  return widened ?? keepTeaching(editing, item, keeping)
}

/** Closes the items, as one change with all that was done for them. */
export function close({ tx, history }: Editing, items: string[], why: Why): string | null {
  for (const id of items) setItemOpen(tx, id, false)
  return history.record({ by: 'user', why, items })
}

/** Keeps an item or, with no `keeping`, dismisses it. Four kinds of thing are listed as items. */
export function actOn(
  editing: Editing,
  id: string,
  keeping: Keeping | undefined,
): { directive: Directive | null; change: string | null } {
  const { tacit, tx, profile, now } = editing
  const message = waitingMessages(tacit).find((each) => isParked(each) && messageItemId(each) === id)
  if (message) {
    if (keeping) retryMessages(tx, [message], now)
    else deleteMessages(tx, [message])
    return { directive: null, change: null }
  }
  const finding = findingsOf(tacit).find((each) => findingItemId(each) === id && !each.reply)
  if (finding) return { directive: null, change: replyTo(editing, finding, Boolean(keeping)) }
  const waiting = profile.directives.find((each) => each.id === id && isAskedAbout(each, now))
  if (waiting) {
    if (!keeping) removeDirective(editing, waiting)
    else if (waiting.status !== 'queued') editDirective(editing, waiting, { ...keeping, temporary: true })
    else {
      const { replaces } = waiting
      editDirective(editing, waiting, keeping)
      waiting.approvedAt = now
      takeEffect(editing, waiting, replaces)
    }
    const change = editing.history.record({ by: 'user', why: keeping ? 'approved' : 'removed' })
    return { directive: waiting, change }
  }
  const item = requireOpen(tacit, id)
  if (!keeping && item.reason === 'widened') narrowWidened(editing, item)
  const directive = (keeping && keep(editing, item, keeping)) ?? null
  const why = item.reason === 'unshared' ? 'removed' : isProposal(item) ? 'reviewed' : 'kept'
  return { directive, change: close(editing, [id], keeping ? why : 'dismissed') }
}

/** Keeps findings from past messages, and shared rules, for as long as their scopes have room. Returns those. */
export function keepFindings(editing: Editing, ids: readonly string[]): Named[] {
  return [...new Set(ids)].flatMap((id) => {
    const item = requireOpen(editing.tacit, id)
    // Anything else was set aside for a reason that the user should see first.
    if (!isKeptWithAll(item)) throw new Failure('unknown-item', id)
    const isFull = item.text && !hasRoom(editing.profile, item.scope, 'user', takenOutBy(editing.tacit, item))
    if (isFull || item.text.length > MAX_TAUGHT_CHARS) return []
    keepTeaching(editing, item)
    return named(item)
  })
}
