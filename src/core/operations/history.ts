import * as z from 'zod'
import type { Tacit } from '../context/tacit.ts'
import { resolveId } from '../directives/lifecycle.ts'
import { changeDirectives, endExpired } from '../directives/settle.ts'
import { isUndoable, undo } from '../directives/undo.ts'
import { everyDirective, findChange, latestChanges } from '../records/history.ts'
import type { Change } from '../records/history.ts'
import { findItem, idsOf } from '../records/inbox.ts'
import type { Named } from '../records/inbox.ts'
import { readProfile } from '../records/profile/profile.ts'
import { id, operation } from './operation.ts'

export interface ShownChange extends Omit<Change, 'items'> {
  undoable: boolean
  /** The items of the inbox that it closed. */
  items: Named[]
}

function shown(tacit: Tacit, change: Change): ShownChange {
  const items = (change.items ?? []).flatMap((each) => findItem(tacit, each) ?? [])
  return {
    ...change,
    undoable: isUndoable(change),
    items: items.map((item) => ({ id: item.id, text: item.text || (item.replaces[0]?.text ?? '') })),
  }
}

export const history = operation({
  /** `id` is a directive's, or the start of one. */
  input: z.object({ id: id.optional(), limit: z.int().min(1).max(1000).default(50) }),
  async run(tacit, input) {
    await endExpired(tacit)
    const known = (): string[] => idsOf(everyDirective(tacit, readProfile(tacit)))
    const changes = latestChanges(tacit, input.limit, input.id && resolveId(known(), input.id))
    return { changes: changes.map((change) => shown(tacit, change)) }
  },
})

export const undoChange = operation({
  input: z.object({ id: id.optional(), withAdjustments: z.boolean().optional() }),
  async run(tacit, input) {
    const { undone, change, ...effects } = await changeDirectives(tacit, (editing) =>
      undo(editing, input.id, input.withAdjustments),
    )
    const show = (changeId: string | null): ShownChange | null => {
      const found = changeId && findChange(tacit, changeId)
      return found ? shown(tacit, found) : null
    }
    return { undone: show(undone), change: show(change), ...effects }
  },
})
