import type { Output } from '../../core/operations/table.ts'
import { isCurrent, itemHeadline, learnedHeadline } from '../../core/operations/views/learned.ts'
import { joined, sentences } from '../../core/operations/views/parts.ts'
import { sideEffects } from '../../core/operations/views/sentences.ts'
import { itemView } from '../../core/operations/views/teaching.ts'
import { scopeOf } from '../../core/records/profile/status.ts'
import type { T } from '../i18n/words.ts'
import type { Block } from '../render/blocks.ts'
import type { ScopeName } from '../../core/operations/views/directive.ts'
import { commandFor } from './inbox.ts'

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
    const { id, directive, replaced } = change
    const { lead, text } = learnedHeadline(t, change)
    return [
      { lead: '• ', text: sentences(t, lead, text) },
      ...(directive ? replaced.map((old) => under(t('learned.replaces', { text: old.text }))) : []),
      under(joined(directive && nameOfScope(scopeOf(directive)), directive?.id, `tacit undo ${id}`)),
    ]
  })
  const leftOut = standing.find((change) => change.leftOut.length > 0)?.leftOut ?? []
  const waiting = items.slice(0, shown).flatMap((item): Block[] => {
    const { lead, text } = itemHeadline(t, item)
    const { title, reason } = itemView(t, item)
    return [
      { lead: '• ', text: item.action === 'accept' ? title : sentences(t, lead, text) },
      under(reason),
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
