import * as z from 'zod'
import { Failure } from '../base/failure.ts'
import type { Tacit } from '../context/tacit.ts'
import { changeDirectives } from '../directives/change.ts'
import { endExpired } from '../directives/settle.ts'
import { isUndoable, undo } from '../directives/undo.ts'
import { directivesInHistory, findChange, latestChanges } from '../records/history.ts'
import type { Change } from '../records/history.ts'
import { findItem } from '../records/inbox.ts'
import type { Named } from '../records/inbox.ts'
import { readProfile } from '../records/profile/profile.ts'
import type { Directive } from '../records/profile/schema.ts'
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

/** Also of a directive that has left the profile. */
function resolve(tacit: Tacit, prefix: string): Directive['id'] {
  const ids = new Set([
    ...readProfile(tacit).directives.map((each) => each.id),
    ...directivesInHistory(tacit),
  ])
  const matches = ids.has(prefix) ? [prefix] : [...ids].filter((each) => each.startsWith(prefix))
  if (matches.length > 1) throw new Failure('ambiguous-id', matches.join(', '))
  if (!matches[0]) throw new Failure('unknown-directive', prefix)
  return matches[0]
}

export const history = operation({
  /** `id` is a directive's, or the start of one. */
  input: z.object({ id: id.optional(), limit: z.int().min(1).max(1000).default(50) }),
  async run(tacit, input) {
    await endExpired(tacit)
    const changes = latestChanges(tacit, input.limit, input.id && resolve(tacit, input.id))
    return { changes: changes.map((change) => shown(tacit, change)) }
  },
})

export const undoChange = operation({
  input: z.object({ id: id.optional(), withAdjustments: z.boolean().optional() }),
  async run(tacit, input) {
    const { undone, change, ...effects } = await changeDirectives(tacit, (editing) =>
      undo(editing, input.id, input.withAdjustments),
    )
    const show = (changeId = ''): ShownChange | null => {
      const found = findChange(tacit, changeId)
      return found ? shown(tacit, found) : null
    }
    return { undone: show(undone), change: show(change), ...effects }
  },
})
