import type { Tacit } from '../context/tacit.ts'
import { recordChange } from '../records/history.ts'
import type { Cause, Edit } from '../records/history.ts'
import { fieldsFor } from '../records/profile/schema.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import type { Transaction } from '../store/store.ts'

const RECORDED = fieldsFor('history')

/** Of the fields that the history records, or of the given ones. */
export const changedFields = (
  before: Directive,
  after: Directive,
  keys: (keyof Directive)[] = RECORDED,
): (keyof Directive)[] =>
  keys.filter(
    (key) => before[key] !== after[key] && JSON.stringify(before[key]) !== JSON.stringify(after[key]),
  )

/** One transaction's access to the directives. */
export interface Editing {
  tacit: Tacit
  tx: Transaction
  profile: Profile
  now: number
  history: {
    /** Adds to the snapshot a directive that is put back from the history, so that it is not recorded as new. */
    knew: (directive: Directive) => void
    /** Records all that has changed as one change, and returns its id; null if nothing has. */
    record: (cause: Cause) => string | null
    /** Records each directive's change by itself. */
    recordEach: (causeOf: (edit: Edit) => Cause) => void
  }
}

/** The history is written by comparing the profile with a snapshot of it, so no change can go unrecorded. */
export function startEditing(tacit: Tacit, tx: Transaction, profile: Profile): Editing {
  const seen = new Map(structuredClone(profile.directives).map((directive) => [directive.id, directive]))
  const takeEdits = (): Edit[] =>
    profile.directives.flatMap((directive) => {
      const before = seen.get(directive.id) ?? null
      if (before && changedFields(before, directive).length === 0) return []
      const after = structuredClone(directive)
      seen.set(after.id, after)
      return [{ id: after.id, before, after }]
    })
  const history: Editing['history'] = {
    knew: (directive) => seen.set(directive.id, structuredClone(directive)),
    record(cause) {
      const edits = takeEdits()
      return edits.length > 0 || cause.items?.length ? recordChange(tacit, tx, cause, edits) : null
    },
    recordEach: (causeOf) => takeEdits().forEach((edit) => recordChange(tacit, tx, causeOf(edit), [edit])),
  }
  return { tacit, tx, profile, now: tacit.now(), history }
}
