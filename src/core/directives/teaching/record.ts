import { addItem, updateItem } from '../../records/inbox.ts'
import type { Item, Reason } from '../../records/inbox.ts'
import { recordToldAgain } from '../../records/journal/turns.ts'
import type { Directive } from '../../records/profile/schema.ts'
import { addTelling, tellingsOf } from '../../records/tellings.ts'
import { noteRepeat } from '../check-changes.ts'
import { isSameMessage, scopeAgain } from './match.ts'
import type { Matched, Taught } from './match.ts'

// Stores the user's words with an inbox item or a directive. One message is one telling, however often the model lists it.

function hasTelling({ editing, telling }: Matched, owner: 'directive' | 'item', id: string): boolean {
  return tellingsOf(editing.tacit, owner, id).some((each) => isSameMessage(each, telling))
}

/** Adds an item for the teaching, or updates the `earlier` item that says the same. */
export function toInbox(teaching: Matched, reason: Reason, earlier: Item | undefined): Taught {
  const { editing, text, scope, limits, contradicted, contradictedItems, telling, past } = teaching
  const { tacit, tx, now } = editing
  const named = [
    ...(earlier?.replaces ?? []),
    ...contradicted.map(({ id, text: old }) => ({ id, text: old })),
  ]
  const replaces = [...new Map(named.map((each) => [each.id, each])).values()]
  const opposes = [...(earlier?.opposes ?? []), ...contradictedItems.map(({ id }) => id)]
  const fields = { reason, replaces, ...limits, ...(opposes.length > 0 && { opposes }) }
  const item = earlier ?? addItem(tacit, tx, { ...fields, text, scope, past })
  if (earlier)
    updateItem(tx, {
      ...earlier,
      ...fields,
      scope: scopeAgain(teaching, earlier.scope),
      detail: undefined,
      at: now,
    })
  if (!hasTelling(teaching, 'item', item.id)) addTelling(tx, { ...telling, directive: null, item: item.id })
  return { item: item.id }
}

/**
 * Adds a telling to the directive. A correction also counts as a recurrence, and a repeat while it steered may
 * give it a judged check, or arm the check that it has.
 */
export function toDirective(teaching: Matched, directive: Directive): Taught {
  const { editing, telling, steersHere } = teaching
  const { id, check } = directive
  if (hasTelling(teaching, 'directive', id)) return { directive: id }
  addTelling(editing.tx, { ...telling, directive: id, item: null })
  if (telling.correction)
    recordToldAgain(editing.tx, id, telling.sessionId, telling.repliesTo, telling.saidAt)
  const isRepeat = check
    ? (check.by === 'model' ? directive.createdAt : check.setAt) <= telling.saidAt
    : !teaching.past
  if (steersHere && isRepeat) noteRepeat(editing, directive, telling.sessionId)
  return { directive: id }
}
