import type { Tacit } from '../context/tacit.ts'
import { latestChanges } from '../records/history.ts'
import { openItems, updateItem } from '../records/inbox.ts'
import type { Item, Reason } from '../records/inbox.ts'
import type { Directive } from '../records/profile/schema.ts'
import { isLive, isTaught, scopeOf } from '../records/profile/status.ts'
import { tellingsOf } from '../records/tellings.ts'
import { covers } from './scopes.ts'
import type { Editing } from './recorder.ts'
import { establish, withdraw } from './teaching/establish.ts'
import { isSameAs, isSameMessage, match } from './teaching/match.ts'
import type { Matched, Taught, Teaching } from './teaching/match.ts'
import { toDirective, toInbox } from './teaching/record.ts'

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

/** Whether the user has since removed or switched off the same rule, or said the opposite. */
function isOutdated(teaching: Matched): boolean {
  const { editing, live, ended, contradicted, contradictedItems, scope, telling } = teaching
  const { tacit } = editing
  const directives = [ended, live?.enabled === false ? live : undefined, ...contradicted.filter(isTaught)]
  const items = contradictedItems.filter((item) => covers(scope, item.scope) || covers(item.scope, scope))
  return (
    directives.some((directive) => directive && decidedAt(tacit, directive) > telling.saidAt) ||
    items.some(({ id }) => lastSaidAt(tacit, 'item', id) > telling.saidAt)
  )
}

/** Whether the teaching's inbox item was also said in another message. */
function isSaidAgain({ editing, item, telling }: Matched): boolean {
  const tellings = item ? tellingsOf(editing.tacit, 'item', item.id) : []
  return tellings.some((each) => !isSameMessage(each, telling))
}

/** Whether it repeats a directive that the user has or had, and goes against nothing that they said since. */
function repeatsDirective({ live, ended, steersHere, contradicted, here }: Matched): boolean {
  if (contradicted.length > 0) return false
  if (!live) return ended !== undefined && !ended.replaced
  const hasExceptionHere =
    !steersHere && covers(scopeOf(live), here) && live.enabled && live.status !== 'queued'
  return !hasExceptionHere
}

/** Files it in the inbox, with an open item that has the same reason and text if there is one. */
function setAside(teaching: Matched, reason: Reason): Taught {
  const isTwin = (item: Item): boolean => item.reason === reason && isSameAs(teaching, item)
  return toInbox(teaching, reason, openItems(teaching.editing.tacit).find(isTwin))
}

/** A withdrawal that names no directive of this workspace. One of another workspace is withdrawn only on Keep. */
function withdrawElsewhere(teaching: Matched): Taught {
  const { opposedElsewhere, item } = teaching
  const [first] = opposedElsewhere
  if (!first) return undefined
  const scope = scopeOf(first)
  const contradicted = opposedElsewhere.filter((directive) => scopeOf(directive) === scope)
  return toInbox({ ...teaching, scope, contradicted }, teaching.past ? 'found' : 'conflict', item)
}

/** A teaching from `past` messages may be stale, so it never changes a directive: it waits in the inbox. */
export function teach(editing: Editing, given: Teaching, past = false): Taught {
  const teaching = match(editing, given, past)
  const { text, refusal, live, steersHere, item, contradicted, contradictedItems, scope } = teaching
  if (refusal && refusal !== 'risky') return setAside(teaching, refusal)
  if (isOutdated(teaching))
    return past && item ? toInbox(teaching, 'outdated', item) : setAside(teaching, 'outdated')

  const isMeantToLast = teaching.lasting || isSaidAgain(teaching)
  // A change of mind also overrules what still waits in the inbox.
  if (isMeantToLast || !text)
    for (const overruled of contradictedItems.filter((each) => covers(scope, each.scope)))
      updateItem(editing.tx, { ...overruled, reason: 'outdated' })
  if (!text && contradicted.length === 0) return withdrawElsewhere(teaching)

  if (!steersHere && (refusal === 'risky' || item?.reason === 'risky'))
    return toInbox(teaching, 'risky', item)
  if (past && live && steersHere) return toDirective(teaching, live)
  if (past)
    return toInbox(teaching, isMeantToLast || live || item?.reason === 'found' ? 'found' : 'noticed', item)
  if (isMeantToLast || repeatsDirective(teaching)) return text ? establish(teaching) : withdraw(teaching)
  return toInbox(teaching, contradicted.length > 0 ? 'conflict' : 'noticed', item)
}
