import type { Tacit } from '../context/tacit.ts'
import { recordChange } from '../records/history.ts'
import type { Cause, Edit } from '../records/history.ts'
import { fieldsFor } from '../records/profile/schema.ts'
import type { Directive, Profile } from '../records/profile/schema.ts'
import type { Transaction } from '../store/store.ts'

const RECORDED = fieldsFor('history')

export function changedFields(
  before: Directive,
  after: Directive,
  recordedOnly: boolean,
): (keyof Directive)[] {
  const keys = recordedOnly ? RECORDED : (Object.keys({ ...before, ...after }) as (keyof Directive)[])
  return keys.filter(
    (key) => before[key] !== after[key] && JSON.stringify(before[key]) !== JSON.stringify(after[key]),
  )
}

/** One transaction's access to the directives. */
export interface Editing {
  tacit: Tacit
  tx: Transaction
  profile: Profile
  now: number
  history: Recorder
}

/** Writes the history by comparing the profile with a snapshot of it, so no change can go unrecorded. */
export class Recorder {
  readonly #tacit: Tacit
  readonly #tx: Transaction
  readonly #profile: Profile
  readonly #seen: Map<string, Directive>

  constructor(tacit: Tacit, tx: Transaction, profile: Profile) {
    this.#tacit = tacit
    this.#tx = tx
    this.#profile = profile
    this.#seen = new Map(structuredClone(profile.directives).map((directive) => [directive.id, directive]))
  }

  /** Adds to the snapshot a directive that is put back from the history, so that it is not recorded as new. */
  knew(directive: Directive): void {
    this.#seen.set(directive.id, structuredClone(directive))
  }

  /** Records all that has changed as one change, and returns its id; undefined if nothing has. */
  record(cause: Cause): string | undefined {
    const edits = this.#edits()
    return edits.length > 0 || cause.items?.length
      ? recordChange(this.#tacit, this.#tx, cause, edits)
      : undefined
  }

  /** Records each directive's change by itself. */
  recordEach(causeOf: (edit: Edit) => Cause): void {
    for (const edit of this.#edits()) recordChange(this.#tacit, this.#tx, causeOf(edit), [edit])
  }

  #edits(): Edit[] {
    return this.#profile.directives.flatMap((directive) => {
      const before = this.#seen.get(directive.id) ?? null
      if (before && changedFields(before, directive, true).length === 0) return []
      const after = structuredClone(directive)
      this.#seen.set(after.id, after)
      return [{ id: after.id, before, after }]
    })
  }
}
