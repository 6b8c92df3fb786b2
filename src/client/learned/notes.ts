import { DAY_MS } from '../../core/base/calendar.ts'
import type { InboxItem } from '../../core/directives/inbox-list.ts'
import type { Success } from '../../core/operations/table.ts'
import { isCurrent } from '../../core/operations/views/learned.ts'
import type { Learned } from '../../core/operations/views/learned.ts'
import { perConversation } from '../per-conversation.ts'

export type Entry = { key: string; at: number } & ({ learned: Learned } | { item: InboxItem })

/** What the user kept from the strip. Core reports only what listening did by itself. */
export const kept = perConversation<Learned[]>()

const keyOf = ({ id, at }: { id: string; at: number }): string => `${id}@${at}`

/** The notes of the last day, oldest first. */
export function entriesOf(data: Success<'learned'>, keptHere: Learned[], now: number): Entry[] {
  return [
    ...[...data.changes, ...keptHere]
      .filter(isCurrent)
      .map((learned) => ({ key: keyOf(learned), at: learned.at, learned })),
    ...data.items.map((item) => ({ key: keyOf(item), at: item.at, item })),
  ]
    .filter(({ at }) => at > now - DAY_MS)
    .toSorted((a, b) => a.at - b.at)
}
