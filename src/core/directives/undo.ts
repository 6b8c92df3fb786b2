import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import { findChange, latestChanges, setUndone } from '../records/history.ts'
import type { Change, Edit } from '../records/history.ts'
import { setItemOpen } from '../records/inbox.ts'
import { isLive, requeue } from '../records/profile/status.ts'
import { choose } from './check-changes.ts'
import { findDirective, reinsert, removeDirective, requirePlace, switchDirective } from './lifecycle.ts'
import { changedFields } from './recorder.ts'
import type { Editing } from './recorder.ts'
import { hasExpired } from './validity.ts'

const SEARCHED = 200

/** Starting or passing a trial cannot be undone: it is computed from the journal, and would happen again at once. */
export const isUndoable = ({ undone, why }: Change): boolean => !undone && why !== 'trial'

function latestUndoable(tacit: Tacit): Change {
  // A check is proposed automatically after a teaching. A plain undo is meant for the teaching, so skip the proposal, and an expiry.
  const change = latestChanges(tacit, SEARCHED).find(
    (each) => isUndoable(each) && !['undone', 'check-proposed', 'expired'].includes(each.why),
  )
  if (!change) throw new Failure('nothing-to-undo')
  return change
}

/** Restores the fields that the edit changed. Throws if one of them has been changed again since. */
function revert(editing: Editing, { id, before, after }: Edit, why: Change['why']): void {
  const { profile, now } = editing
  const directive = findDirective(profile, id) ?? (isLive(after) ? undefined : reinsert(editing, after))
  if (!directive || (!before && !isLive(directive))) throw new Failure('changed-meanwhile', id)
  if (!before) return removeDirective(now, directive)
  const since = changedFields(after, directive, true)
  if (changedFields(before, after, true).some((key) => since.includes(key)))
    throw new Failure('changed-meanwhile', id)
  // Restoring the trial would only retire it again.
  if (why === 'retired') return switchDirective(profile, now, directive, true)
  // Recorded as the user's choice. Otherwise the same evidence would arm or disarm the check again.
  if (why === 'check-armed' || why === 'check-disarmed')
    return choose(editing, directive, why === 'check-armed' ? 'watching' : 'armed')

  const { version } = directive
  for (const key of changedFields(before, after, false)) {
    if (before[key] === undefined) Reflect.deleteProperty(directive, key)
    else Reflect.set(directive, key, structuredClone(before[key]))
  }
  Object.assign(directive, { updatedAt: now, version: version + Number(before.text !== after.text) })
  // It would only expire again.
  if (hasExpired(directive, now) && why === 'expired') delete directive.until
  // Another directive may have taken the trial's slot.
  if (directive.status === 'candidate' && after.status !== 'candidate') requeue(directive)
}

/** Undoes the named change, or the latest. Naming an undo redoes what it undid. */
export function undo(
  editing: Editing,
  id: string | undefined,
): { undone: string; change: string | undefined } {
  const { tacit, tx, profile, history } = editing
  const change = id === undefined ? latestUndoable(tacit) : findChange(tacit, id)
  if (!change) throw new Failure('unknown-change', id)
  if (!isUndoable(change))
    throw new Failure('nothing-to-undo', change.id, {
      reason: change.undone ? 'already-undone' : 'not-undoable',
    })

  for (const edit of change.edits) revert(editing, edit, change.why)
  for (const edit of change.edits) {
    const directive = findDirective(profile, edit.id)
    if (directive && isLive(directive) && directive.status !== 'queued') requirePlace(profile, directive)
  }
  const undid = change.undoes === undefined ? undefined : findChange(tacit, change.undoes)
  // Items that the user kept or dismissed return to the inbox. Those that listening closed do not: the user has just rejected that rule.
  const reopened = change.by === 'user' ? (change.items ?? []) : []
  for (const item of reopened) setItemOpen(tx, item, change.why !== 'undone')
  if (undid) setUndone(tx, undid.id, false)
  setUndone(tx, change.id, true)
  return {
    undone: change.id,
    change: history.record({ by: 'user', why: 'undone', undoes: change.id, items: reopened }),
  }
}
