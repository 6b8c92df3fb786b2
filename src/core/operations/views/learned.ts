import type { InboxItem } from '../../directives/inbox-list.ts'
import { isLive } from '../../records/profile/status.ts'
import type { Learned } from '../../review/learned.ts'
import { nameConditions } from './check.ts'
import { describeValidity } from './directive.ts'
import { present, sentences } from './parts.ts'
import type { T } from './parts.ts'

export type { Learned }

const isAboutCheck = ({ why }: Learned): boolean => why.startsWith('check-')

const startsJudging = ({ why, directive }: Learned): boolean =>
  why === 'check-proposed' && directive?.check?.judge === true

/** False for one that waits for approval, which shows as its inbox item, and for one that is no longer so. */
export function isCurrent(learned: Learned): boolean {
  const { directive, replaced, undone, inForce, armed } = learned
  if (startsJudging(learned)) return inForce && !undone
  if (isAboutCheck(learned)) return armed || (undone && inForce && directive?.check !== undefined)
  if (undone) return directive !== null || replaced.length > 0
  return directive
    ? isLive(directive) && directive.enabled && directive.status !== 'queued'
    : replaced.some((old) => !old.inForce)
}

export interface Headline {
  lead: string
  text: string
}

const textsOf = (named: readonly { text: string }[]): string => named.map(({ text }) => text).join(' ')

/** It says what is in force now, whatever the change or its undo meant to do. */
export function learnedHeadline(t: T, learned: Learned): Headline {
  const { directive, replaced, undone, why, inForce, armed } = learned
  if (startsJudging(learned) && directive) return { lead: t('judged.learned'), text: directive.text }
  if (isAboutCheck(learned) && directive?.check) {
    const lead = t(!armed ? 'check.armedUndone' : why === 'check-armed' ? 'check.armed' : 'learned.stops')
    return { lead, text: `${nameConditions(t, directive.check)} (${directive.text})` }
  }
  if (!directive) {
    const [back, gone] = [replaced.filter((old) => old.inForce), replaced.filter((old) => !old.inForce)]
    return undone && back.length > 0
      ? { lead: t('learned.isBack'), text: textsOf(back) }
      : { lead: t('learned.withdrawn'), text: textsOf(gone) }
  }
  const absent = undone && !isLive(directive) ? 'learned.undone' : 'learned.notInForce'
  return { lead: t(inForce ? 'learned.remember' : absent), text: directive.text }
}

/** The lines under the headline: the rules that it replaced, or that are back, and what its check stops. */
export function learnedDetails(t: T, learned: Learned): string[] {
  const { directive, replaced, inForce, armed, here } = learned
  if (!directive || isAboutCheck(learned)) return []
  // The workspace in which it was said goes without saying.
  const workspace = directive.workspace === here ? '' : directive.workspace
  return present(
    describeValidity(t, { ...directive, workspace }),
    ...replaced.map(({ text, inForce: holds }) =>
      holds ? t('learned.holds', { text }) : inForce && t('learned.replaces', { text }),
    ),
    armed && directive.check && sentences(t, t('learned.stops'), nameConditions(t, directive.check)),
  )
}

export function itemHeadline(t: T, { action, text, replaces, tellings }: InboxItem): Headline {
  if (action === 'tell') return { lead: t('judged.lead'), text }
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
  tell: 'judged.done.told',
  dismiss: 'done.dismissed',
} as const

/** What keeping or dismissing the item did, in a word or two. */
export const doneWith = (t: T, item: InboxItem, action: 'keep' | 'dismiss'): string =>
  item.finding && action === 'dismiss'
    ? t(item.finding.last ? 'judged.done.off' : 'judged.done.denied')
    : t(DONE[action === 'keep' ? item.action : action])

/** Each workspace's items together, in the order in which the workspaces first appear. */
export const byWorkspace = (items: readonly InboxItem[]): InboxItem[] =>
  [...Map.groupBy(items, ({ scope }) => scope).values()].flat()
