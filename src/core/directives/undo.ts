import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import { findChange, latestChanges, madeBy, setUndone } from '../records/history.ts'
import type { Change, Edit } from '../records/history.ts'
import { idsOf, setItemOpen } from '../records/inbox.ts'
import type { Directive } from '../records/profile/schema.ts'
import { isLive, requeue } from '../records/profile/status.ts'
import { choose } from './check-changes.ts'
import { findDirective, reinsert, removeDirective, requirePlace, switchDirective } from './lifecycle.ts'
import { changedFields } from './recorder.ts'
import type { Editing } from './recorder.ts'
import { hasExpired } from './validity.ts'

const SEARCHED = 200

/** Starting or passing a trial cannot be undone: it is computed from the journal, and would happen again at once. */
export const isUndoable = ({ undone, why }: Change): boolean => !undone && why !== 'trial'

/** A check is proposed automatically after a teaching. A plain undo is meant for the teaching, so it skips the proposal, and an expiry. */
const isForPlainUndo = (change: Change): boolean =>
  isUndoable(change) && !['undone', 'check-proposed', 'expired'].includes(change.why)

/** The changes that the user has made to a directive since `change`, and not undone. Newest first. */
function workSince(tacit: Tacit, change: Change, directive: string): Change[] {
  const all = latestChanges(tacit, -1, directive)
  const later = all.slice(0, idsOf(all).indexOf(change.id))
  return later.filter(
    ({ by, why, undone }) => ['user', 'listening'].includes(by) && why !== 'undone' && !undone,
  )
}

/** The changes that only adjust one directive, and so can be taken back with the teaching that made it. */
const isAdjustment = ({ by, why }: Change): boolean =>
  by === 'user' && (['edited', 'rescoped', 'approved'].includes(why) || /^(?:check|switched)-/.test(why))

/** One edit for each directive, from before the oldest of the changes to after the newest. */
function spanOf(newestFirst: readonly Change[]): Edit[] {
  const span = new Map<string, Edit>()
  for (const edit of newestFirst.flatMap(({ edits }) => edits))
    span.set(edit.id, { ...edit, after: (span.get(edit.id) ?? edit).after })
  return [...span.values()]
}

/** Undoing an undo brings back what that undid, and so on down the chain. */
function markUndone(editing: Editing, id: string, undone: boolean): void {
  const { undoes, along = [] } = findChange(editing.tacit, id) ?? {}
  setUndone(editing.tx, id, undone)
  for (const other of undoes ? [undoes, ...along] : []) markUndone(editing, other, !undone)
}

/** Restores the fields that the edit changed. Throws if one of them has been changed again since. */
function revert(editing: Editing, { id, before, after }: Edit, why: Change['why']): void {
  const { profile, now } = editing
  const directive = findDirective(profile, id) ?? (isLive(after) ? undefined : reinsert(editing, after))
  if (!directive || (!before && !isLive(directive))) throw new Failure('changed-meanwhile', id)
  if (!before) return removeDirective(editing, directive)
  const since = changedFields(after, directive)
  if (changedFields(before, after).some((key) => since.includes(key)))
    throw new Failure('changed-meanwhile', id)
  // Restoring the trial would only retire it again.
  if (why === 'retired') return switchDirective(editing, directive, true)
  // Recorded as the user's choice. Otherwise the same evidence would arm or disarm the check again.
  if (why === 'check-armed' || why === 'check-disarmed')
    return choose(editing, directive, why === 'check-armed' ? 'watching' : 'armed')

  const { version } = directive
  const allFields = Object.keys({ ...before, ...after }) as (keyof Directive)[]
  for (const key of changedFields(before, after, allFields)) {
    if (before[key] === undefined) Reflect.deleteProperty(directive, key)
    else Reflect.set(directive, key, structuredClone(before[key]))
  }
  Object.assign(directive, { updatedAt: now, version: version + Number(before.text !== after.text) })
  // It would only expire again.
  if (hasExpired(directive, now) && why === 'expired') delete directive.until
  // Another directive may have taken the trial's slot.
  if (directive.status === 'candidate' && after.status !== 'candidate') requeue(directive)
}

/**
 * Undoes the named change, or the latest. Naming an undo redoes what it undid. `withAdjustments` also undoes
 * what the user has since adjusted in the directive that the change made; one redo brings it all back.
 */
export function undo(
  editing: Editing,
  id: string | undefined,
  withAdjustments = false,
): { undone: string; change: string | null } {
  const { tacit, tx, profile, history } = editing
  const change =
    id === undefined ? latestChanges(tacit, SEARCHED).find(isForPlainUndo) : findChange(tacit, id)
  if (!change) throw new Failure(id === undefined ? 'nothing-to-undo' : 'unknown-change', id)
  if (change.undone) throw new Failure('nothing-to-undo', change.id, { reason: 'already-undone' })
  if (!isUndoable(change)) throw new Failure('nothing-to-undo', change.id, { reason: 'not-undoable' })

  const made = withAdjustments && !/^(?:undone|check-)/.test(change.why) ? madeBy(change) : ''
  const along = made ? workSince(tacit, change, made).filter(isAdjustment) : []
  const edits = spanOf([...along, change])
  for (const edit of edits) {
    // Removing a new directive would take all later work on it too.
    if (!edit.before && workSince(tacit, change, edit.id).length > along.length)
      throw new Failure('changed-meanwhile', edit.id)
    revert(editing, edit, change.why)
  }
  for (const edit of edits) {
    const directive = findDirective(profile, edit.id)
    if (directive && isLive(directive) && directive.status !== 'queued') requirePlace(profile, directive)
  }
  // Items that the user kept or dismissed return to the inbox. Those that listening closed do not: the user has just rejected that rule.
  const reopened = change.by === 'user' ? (change.items ?? []) : []
  for (const item of reopened) setItemOpen(tx, item, change.why !== 'undone')
  const others = idsOf(along)
  for (const each of [change.id, ...others]) markUndone(editing, each, true)
  const cause = { undoes: change.id, items: reopened, ...(others.length > 0 && { along: others }) }
  return { undone: change.id, change: history.record({ by: 'user', why: 'undone', ...cause }) }
}
