import type { InboxItem } from '../../core/directives/inbox-list.ts'
import type { Output } from '../../core/operations/table.ts'
import type { ScopeName } from '../../core/operations/views/directive.ts'
import {
  doneWith,
  isCurrent,
  itemHeadline,
  learnedDetails,
  learnedHeadline,
} from '../../core/operations/views/learned.ts'
import { joined, sentences } from '../../core/operations/views/parts.ts'
import { sideEffects } from '../../core/operations/views/sentences.ts'
import { itemView } from '../../core/operations/views/teaching.ts'
import { scopeOf } from '../../core/records/profile/status.ts'
import type { T } from '../i18n/words.ts'
import { formatTime } from '../render/format.ts'
import type { Block, Field } from '../render/layout.ts'
import { directiveBlocks, undoHint } from './directives.ts'

/** The command that does an item's one action. */
function commandFor(t: T, { id, action }: InboxItem): string {
  if (action === 'dismiss') return `tacit inbox dismiss ${id}`
  return `tacit inbox keep ${id}${action === 'edit' ? ` "<${t('inbox.wording')}>"` : ''}`
}

/** The user's words, and why the item waits. Only the latest `shown` tellings are quoted. */
export function itemFields(t: T, item: InboxItem, nameOfScope: ScopeName, shown = Infinity): Field[] {
  const { reason, notes } = itemView(t, item)
  const earlier = item.tellings.length - shown
  return [
    [t('column.scope'), nameOfScope(item.scope)],
    [
      t('why.said'),
      ...item.tellings.slice(0, shown).map(({ quote, saidAt }) => `${quote} (${formatTime(saidAt)})`),
      earlier > 0 && { text: t('inbox.saidMore', { n: earlier }), style: 'dim' },
    ],
    [t('inbox.why'), reason, ...notes.map((text) => ({ text, style: 'yellow' as const }))],
  ]
}

/** An item as a command lists it. */
export function itemBlock(t: T, item: InboxItem, nameOfScope: ScopeName, withCommand = true): Block {
  const { title, action, dismiss } = itemView(t, item)
  const command: Field = [action, withCommand && { text: commandFor(t, item), style: 'cyan' }]
  const denial: Field = [
    dismiss,
    withCommand && item.finding && { text: `tacit inbox dismiss ${item.id}`, style: 'cyan' },
  ]
  return {
    blocks: [
      { lead: `${item.id}  `, leadStyle: 'dim', text: title, style: 'bold' },
      { fields: [...itemFields(t, item, nameOfScope, 3), command, denial] },
    ],
  }
}

/** What keeping or dismissing an item did. */
export function actedBlocks(
  t: T,
  item: InboxItem,
  action: 'keep' | 'dismiss',
  result: Output<'inbox-act'>,
): Block[] {
  const done = doneWith(t, item, action)
  const directive = action === 'keep' ? result.directive : null
  const replaced = action === 'keep' ? item.replaces : []
  return [
    ...(directive
      ? directiveBlocks(t, { text: done, tone: 'good' }, directive)
      : [
          { text: `${done} ${item.id}`, style: 'green' as const },
          { lead: '  ', text: itemView(t, item).title },
        ]),
    ...replaced.map(({ text }) => ({ text: t('learned.replaces', { text }) })),
    ...sideEffects(t, result).map((text) => ({ text, style: 'yellow' as const })),
  ]
}

export function dismissedBlocks(t: T, { dismissed, left, change }: Output<'inbox-dismiss'>): Block[] {
  return [
    { text: t('inbox.dismissedMany', { n: dismissed.length }), style: 'green' },
    { text: left > 0 ? t('inbox.dismissLeft', { n: left }) : '', style: 'yellow' },
    undoHint(t, change),
  ]
}

type Lately = Pick<Output<'learned'>, 'changes' | 'items'>

const under = (text: string): Block => ({ lead: '  ', text, style: 'dim' })

/** What listening has just changed, and what waits in the inbox: the first `shown` of each. */
export function learnedBlocks(
  t: T,
  { changes, items }: Lately,
  nameOfScope: ScopeName,
  shown = Infinity,
): Block[] {
  // A directive that was told twice is listed once.
  const standing = changes
    .filter((change) => !change.undone && isCurrent(change))
    .filter(
      ({ directive }, index, all) =>
        !directive || all.findIndex((each) => each.directive?.id === directive.id) === index,
    )
  const more = (key: 'status.learnedMore' | 'status.inboxMore', { length }: unknown[]): Block => ({
    text: length > shown ? t(key, { count: length - shown }) : '',
    style: 'dim',
  })
  const learned = standing.slice(0, shown).flatMap((change): Block[] => {
    const { id, directive } = change
    const { lead, text } = learnedHeadline(t, change)
    return [
      { lead: '• ', text: sentences(t, lead, text) },
      ...learnedDetails(t, change).map(under),
      under(joined(directive && nameOfScope(scopeOf(directive)), directive?.id, `tacit undo ${id}`)),
    ]
  })
  const leftOut = standing.find((change) => change.leftOut.length > 0)?.leftOut ?? []
  const waiting = items.slice(0, shown).flatMap((item): Block[] => {
    const { lead, text } = itemHeadline(t, item)
    const { title, reason, notes } = itemView(t, item)
    return [
      { lead: '• ', text: item.action === 'accept' ? title : sentences(t, lead, text) },
      under(reason),
      // The command below would turn on someone else's check, so that is shown first.
      ...(item.reason === 'shared' ? notes.map(under) : []),
      under(joined(nameOfScope(item.scope), commandFor(t, item))),
    ]
  })
  return [
    {
      title: t('status.learned'),
      blocks: [
        ...learned,
        more('status.learnedMore', standing),
        ...sideEffects(t, { leftOut: leftOut.slice(0, shown) }).map((text): Block => ({
          text,
          style: 'yellow',
        })),
      ],
    },
    { title: t('status.inbox'), blocks: [...waiting, more('status.inboxMore', items)] },
  ]
}
