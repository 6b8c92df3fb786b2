import type { InboxItem } from '../../directives/inbox-list.ts'
import { isLive } from '../../records/profile/status.ts'
import type { Output } from '../table.ts'
import { armedHeadline } from './check.ts'
import type { T } from './parts.ts'

/** A change that listening made, or a check that armed itself. */
export type Learned = Omit<Output<'learned'>['changes'][number], 'sessionId'>

/** False for one that waits for approval, which shows as its inbox item, and for one that was ended since. */
export function isCurrent({ directive, replaced, undone }: Learned): boolean {
  if (undone) return directive !== null || replaced.length > 0
  return directive
    ? isLive(directive) && directive.enabled && directive.status !== 'queued'
    : replaced.length > 0
}

export interface Headline {
  lead: string
  text: string
}

export function learnedHeadline(t: T, { directive, replaced, undone, why }: Learned): Headline {
  if (why === 'check-armed' && directive) return armedHeadline(t, directive, undone)
  const old = replaced.map(({ text }) => text).join(' ')
  if (!directive) return { lead: t(undone ? 'learned.isBack' : 'learned.withdrawn'), text: old }
  return { lead: t(undone ? 'learned.undone' : 'learned.remember'), text: directive.text }
}

export function itemHeadline(t: T, { action, text, replaces, tellings }: InboxItem): Headline {
  const lead = t(action !== 'keep' ? 'learned.notKept' : text ? 'learned.ask' : 'learned.askWithdraw')
  return { lead, text: text || (replaces[0]?.text ?? tellings[0]?.quote ?? '') }
}

/** The text that an editor for the item starts with. Undefined if the user cannot reword the item. */
export function editableText({ action, text, tellings }: InboxItem): string | undefined {
  if (action === 'edit') return text || (tellings[0]?.quote ?? '')
  return action === 'keep' && text !== '' ? text : undefined
}

const DONE = {
  keep: 'done.kept',
  edit: 'done.kept',
  accept: 'done.accepted',
  retry: 'done.retried',
  dismiss: 'done.dismissed',
} as const

/** What keeping or dismissing the item did, in a word or two. */
export const doneWith = (t: T, item: InboxItem, action: 'keep' | 'dismiss'): string =>
  t(DONE[action === 'keep' ? item.action : action])
