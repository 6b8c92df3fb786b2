import { DAY_MS } from '../../core/base/calendar.ts'
import type { InboxItem } from '../../core/directives/inbox-list.ts'
import type { Success } from '../../core/operations/table.ts'
import { isLive } from '../../core/records/profile/status.ts'
import { perConversation } from '../per-conversation.ts'
import type { T } from '../words/words.ts'

export type Learned = Omit<Success<'learned'>['changes'][number], 'sessionId'>

export type Entry = { key: string; at: number } & ({ learned: Learned } | { item: InboxItem })

/** What the user kept from the strip. Core reports only what listening did by itself. */
export const kept = perConversation<Learned[]>()

export const keyOf = ({ id, at }: { id: string; at: number }): string => `${id}@${at}`

/** One that waits for approval is shown as its inbox item. One that was ended elsewhere is no longer news. */
function isCurrent({ directive, replaced, undone }: Learned): boolean {
  if (undone) return directive !== null || replaced.length > 0
  return directive
    ? isLive(directive) && directive.enabled && directive.status !== 'queued'
    : replaced.length > 0
}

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

export interface Headline {
  lead: string
  text: string
}

export function learnedHeadline(t: T, { directive, replaced, undone }: Learned): Headline {
  const old = replaced.map(({ text }) => text).join(' ')
  if (!directive) return { lead: t(undone ? 'learned.isBack' : 'learned.withdrawn'), text: old }
  return { lead: t(undone ? 'learned.undone' : 'learned.remember'), text: directive.text }
}

export function itemHeadline(t: T, { action, text, replaces, tellings }: InboxItem): Headline {
  const lead = t(action !== 'keep' ? 'learned.notKept' : text ? 'learned.ask' : 'learned.askWithdraw')
  return { lead, text: text || (replaces[0]?.text ?? tellings[0]?.quote ?? '') }
}
