import { dayOf } from '../base/calendar.ts'
import type { Tacit } from '../context/tacit.ts'
import { latestChanges } from '../records/history.ts'
import { findItem, openItems, updateItem } from '../records/inbox.ts'
import type { Item, Reason } from '../records/inbox.ts'
import type { Directive } from '../records/profile/schema.ts'
import { isLive, isTaught, scopeOf } from '../records/profile/status.ts'
import { tellingsOf } from '../records/tellings.ts'
import { covers, overlaps } from './scopes.ts'
import type { Editing } from './recorder.ts'
import {
  displacedBy,
  establish,
  proposeWithdrawal,
  toDirective,
  toInbox,
  withdraw,
} from './teaching/establish.ts'
import { NEEDS_KEEP, isNear, isSaidAgain, isSameAs, match } from './teaching/match.ts'
import type { Matched, Taught, Teaching } from './teaching/match.ts'
import { isNarrower } from './validity.ts'

// Decides what becomes of a teaching. `teaching/` has the look-ups that it rests on and the changes that follow.

const lastSaidAt = (tacit: Tacit, owner: 'directive' | 'item', id: string): number =>
  tellingsOf(tacit, owner, id)[0]?.saidAt ?? 0

/**
 * When the user last decided on a directive. For a change that listening made, that is when the words were
 * said: a batch is heard up to a minute later, and a retried message later still.
 */
function decidedAt(tacit: Tacit, directive: Directive): number {
  const change = latestChanges(tacit, -1, directive.id).find(
    ({ by, why }) => !isLive(directive) || by === 'listening' || (by === 'user' && !why.startsWith('check-')),
  )
  const changedAt = change ? (change.saidAt ?? change.at) : directive.updatedAt
  return Math.max(changedAt, isLive(directive) ? lastSaidAt(tacit, 'directive', directive.id) : 0)
}

/** Whether its last day is over, or the user has since removed or switched off the same rule, or said the opposite. */
function isOutdated(teaching: Matched): boolean {
  const { editing, live, ended, contradicted, contradictedItems, scope, limits, telling } = teaching
  const { tacit } = editing
  const directives = [ended, live?.enabled === false ? live : undefined, ...contradicted.filter(isTaught)]
  const items = contradictedItems.filter((item) => overlaps(scope, item.scope))
  return (
    (limits.until !== undefined && limits.until < dayOf(editing.now)) ||
    directives.some((directive) => directive && decidedAt(tacit, directive) > telling.saidAt) ||
    items.some(({ id }) => lastSaidAt(tacit, 'item', id) > telling.saidAt)
  )
}

/** Whether it repeats a directive that the user has or had, and goes against nothing that they said since. */
function repeatsDirective({ live, ended, steersHere, contradicted, here, limits }: Matched): boolean {
  if (contradicted.length > 0) return false
  if (!live) return ended !== undefined && !ended.replaced && !isNarrower(ended, limits)
  const hasExceptionHere =
    !steersHere && covers(scopeOf(live), here) && live.enabled && live.status !== 'queued'
  return !hasExceptionHere
}

/** Files it in the inbox, with an open item that has the same reason and text, or with the same answer's other withdrawals. */
function setAside(teaching: Matched, reason: Reason): Taught {
  const { editing, text, here, telling } = teaching
  const isWithdrawalOfAnswer = (item: Item): boolean =>
    reason === 'too-many' &&
    !text &&
    !item.text &&
    tellingsOf(editing.tacit, 'item', item.id)[0]?.runId === telling.runId
  const isTwin = (item: Item): boolean =>
    item.reason === reason &&
    isNear(item.scope, here) &&
    (isSameAs(teaching, item) || isWithdrawalOfAnswer(item))
  return toInbox(teaching, reason, openItems(editing.tacit).find(isTwin))
}

/** How many directives one answer of the model may end. */
export const MAX_ENDED = 3

/** If an answer would end too many directives, each of its teachings that ends one is left to the user. */
export function bounded<Each extends Teaching>(editing: Editing, teachings: Each[]): Each[] {
  const ended = teachings.map((each) => (each.refusal ? [] : displacedBy(match(editing, each, false))))
  if (new Set(ended.flat()).size <= MAX_ENDED) return teachings
  return teachings.map((each, at) => (ended[at]?.length ? { ...each, refusal: 'too-many' } : each))
}

function decide(teaching: Matched): Taught {
  const { editing, text, refusal, live, steersHere, item, contradicted, contradictedItems, scope, past } =
    teaching
  if (refusal && !NEEDS_KEEP.includes(refusal)) return setAside(teaching, refusal)
  if (isOutdated(teaching))
    return past && item ? toInbox(teaching, 'outdated', item) : setAside(teaching, 'outdated')

  const isMeantToLast = teaching.lasting || item?.reason === 'second-look' || isSaidAgain(teaching)
  // A change of mind also overrules what still waits in the inbox.
  if ((isMeantToLast || !text) && refusal !== 'one-shot')
    for (const overruled of contradictedItems.filter((each) => covers(scope, each.scope)))
      updateItem(editing.tx, { ...overruled, reason: 'outdated' })
  if (!text && contradicted.length === 0) return undefined

  const changesNothing = steersHere && contradicted.length === 0
  const doubt = NEEDS_KEEP.find((reason) => reason === refusal || reason === item?.reason)
  if (live?.flagged || (past && live && steersHere)) return toDirective(teaching, live)
  if (doubt && !changesNothing) return toInbox(teaching, doubt, item)
  // Words that may not be the user's neither widen a rule nor move its end.
  if (doubt && doubt !== 'risky' && live) return toDirective(teaching, live)
  if (past)
    return toInbox(teaching, isMeantToLast || live || item?.reason === 'found' ? 'found' : 'noticed', item)
  if (!isMeantToLast && !repeatsDirective(teaching))
    return toInbox(teaching, contradicted.length > 0 ? 'conflict' : 'noticed', item)
  if (teaching.pasted !== 'maybe' || changesNothing) return text ? establish(teaching) : withdraw(teaching)
  // A withdrawal has no text to look at, and a conversation with no folder no workspace to keep a rule in.
  if (!text) return proposeWithdrawal(teaching, contradicted)
  return toInbox(teaching, scope ? 'second-look' : 'noticed', item)
}

/** A teaching from `past` messages may be stale, so it never changes a directive: it waits in the inbox. */
export function teach(editing: Editing, given: Teaching, past = false): Taught {
  const teaching = match(editing, given, past)
  const id = decide(teaching)
  // Keeping an item that it contradicts will take it out.
  for (const opposed of teaching.contradictedItems) {
    const item = findItem(editing.tacit, opposed.id)
    if (id && item) updateItem(editing.tx, { ...item, opposes: [...(item.opposes ?? []), id] })
  }
  return id
}
