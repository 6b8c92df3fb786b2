import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import { isKeptWithAll, openItems, setItemOpen } from '../records/inbox.ts'
import type { Item, Named } from '../records/inbox.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import { isLive, isSteering, isTaught, scopeOf } from '../records/profile/status.ts'
import { attachTellings } from '../records/tellings.ts'
import { isCheckNote, keepNote, setConditions, subjectOfNote } from './check-changes.ts'
import { editDirective } from './edit.ts'
import { addDirective, findDirective, moveDirective, requirePlace, twinOf } from './lifecycle.ts'
import { absorb, replaceDirectives, takeEffect } from './replace.ts'
import { narrowWidened, widenedDirective } from './scope-questions.ts'
import { covers, hasRoom, scopeFor } from './scopes.ts'
import type { Editing } from './recorder.ts'
import { takenOutBy } from './teaching/match.ts'
import { saidAgain, setValidity } from './validity.ts'
import { MAX_TAUGHT_CHARS, isSameText, requireConsent } from './wording.ts'

// What the user does with an item of the inbox.

export interface Keeping {
  /** In place of the item's own. */
  text?: string | undefined
  asTyped?: boolean | undefined
  workspace?: string | undefined
}

function requireOpen(tacit: Tacit, id: string): Item {
  const item = openItems(tacit).find((each) => each.id === id)
  if (!item) throw new Failure('unknown-item', id)
  return item
}

/** The directives that a review's proposal names, or undefined if one has been reworded or removed since. */
function unchanged(profile: Profile, named: readonly Named[]): Directive[] | undefined {
  const found = named.flatMap(({ id, text }) => {
    const directive = findDirective(profile, id)
    return directive && isLive(directive) && directive.text === text ? [directive] : []
  })
  return found.length === named.length ? found : undefined
}

export const isProposal = ({ reason }: Pick<Item, 'reason'>): boolean =>
  ['everywhere', 'duplicate', 'contradiction', 'in-file', 'against-file'].includes(reason)

export const isStale = (profile: Profile, item: Item): boolean =>
  isCheckNote(item)
    ? !subjectOfNote(profile, item)
    : item.reason === 'widened' && item.keeps
      ? !widenedDirective(profile, item)
      : isProposal(item) && !unchanged(profile, [...item.replaces, ...(item.keeps ? [item.keeps] : [])])

function acceptProposal(editing: Editing, item: Item): Directive | undefined {
  const { profile, now } = editing
  if (isStale(profile, item)) throw new Failure('changed-meanwhile', item.id)
  const kept = item.keeps && findDirective(profile, item.keeps.id)
  const ids = item.replaces.map(({ id }) => id)
  if (kept && (item.reason === 'duplicate' || item.reason === 'everywhere')) {
    for (const old of unchanged(profile, item.replaces) ?? []) {
      // The one that stays must hold wherever a duplicate did.
      if (!covers(scopeOf(kept), scopeOf(old)))
        moveDirective(profile, now, kept, covers(scopeOf(old), scopeOf(kept)) ? scopeOf(old) : '')
      if (isTaught(old) && isSteering(old) && !(isTaught(kept) && isSteering(kept)))
        takeEffect(editing, kept, [])
      if (isLive(old) && !absorb(editing, kept, old))
        throw new Failure('bad-check', old.id, { reason: 'two-checks' })
    }
  } else replaceDirectives(editing, ids, kept ? scopeOf(kept) : item.scope, kept)
  // It absorbs the copies that were made after the proposal.
  if (kept && item.reason === 'everywhere' && isTaught(kept) && isSteering(kept))
    takeEffect(editing, kept, [])
  // A duplicate's new wording says the same, so its check still fits.
  if (kept && item.text)
    editDirective(editing, kept, { text: item.text, keepCheck: item.reason === 'duplicate' })
  if (kept) requirePlace(profile, kept)
  return kept
}

function keepTeaching(
  editing: Editing,
  item: Item,
  { text: typed, workspace, asTyped }: Keeping,
): Directive | undefined {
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
  const { directive, duplicate } = addDirective(profile, now, text, scope, replaces, typed !== undefined)
  setValidity(directive, duplicate ? saidAgain(directive, item) : item, now)
  if (item.evidence) directive.evidence = [...item.evidence, ...directive.evidence]
  else if (!wasTyped && text === item.text) directive.origin = item.reason === 'shared' ? 'imported' : 'said'
  if (item.reason === 'shared' && item.check) setConditions(editing, directive, item.check, 'user')
  // An unverified item holds the whole message, which is not a quote of the rule.
  if (item.reason !== 'unverified-quote') attachTellings(tx, item.id, directive.id)
  takeEffect(editing, directive, replaces)
  return directive
}

/** It stays global, unless the user names a workspace. */
function keepWidened(editing: Editing, item: Item, keeping: Keeping): Directive {
  const directive = widenedDirective(editing.profile, item)
  if (!directive) throw new Failure('changed-meanwhile', item.id)
  editDirective(editing, directive, keeping)
  return directive
}

/** Returns the directive that it made or kept, if any, and the change. */
export function keepItem(
  editing: Editing,
  id: string,
  keeping: Keeping,
): { directive: Directive | undefined; change: string | undefined } {
  const item = requireOpen(editing.tacit, id)
  const directive = isCheckNote(item)
    ? keepNote(editing, item)
    : isProposal(item)
      ? acceptProposal(editing, item)
      : item.reason === 'widened' && item.keeps
        ? keepWidened(editing, item, keeping)
        : keepTeaching(editing, item, keeping)
  setItemOpen(editing.tx, id, false)
  return {
    directive,
    change: editing.history.record({ by: 'user', why: isProposal(item) ? 'reviewed' : 'kept', items: [id] }),
  }
}

/** Returns the change. */
export function dismissItem(editing: Editing, id: string): string | undefined {
  const { tacit, tx, history } = editing
  const item = requireOpen(tacit, id)
  if (item.reason === 'widened') narrowWidened(editing, item)
  setItemOpen(tx, id, false)
  return history.record({ by: 'user', why: 'dismissed', items: [id] })
}

/** Keeps findings from past messages, and shared rules, in one change, for as long as their scopes have room. */
export function keepFindings(
  editing: Editing,
  ids: readonly string[],
): { kept: Named[]; left: number; change: string | null } {
  const { tacit, tx, profile, history } = editing
  const kept = [...new Set(ids)].flatMap((id) => {
    const item = requireOpen(tacit, id)
    // Anything else was set aside for a reason that the user should see first.
    if (!isKeptWithAll(item)) throw new Failure('unknown-item', id)
    const replaces = takenOutBy(tacit, item)
    if (item.text.length > MAX_TAUGHT_CHARS) return []
    if (item.text && !hasRoom(profile, item.scope, 'user', replaces)) return []
    keepTeaching(editing, item, {})
    setItemOpen(tx, id, false)
    return [{ id, text: item.text }]
  })
  const change = history.record({ by: 'user', why: 'kept', items: kept.map(({ id }) => id) }) ?? null
  return { kept, left: openItems(tacit).filter(isKeptWithAll).length, change }
}
