import type { Output } from '../../core/operations/table.ts'
import { joined } from '../../core/operations/views/parts.ts'
import { sideEffects } from '../../core/operations/views/sentences.ts'
import { itemView } from '../../core/operations/views/teaching.ts'
import { isSteering, scopeOf } from '../../core/records/profile/status.ts'
import type { T } from '../i18n/words.ts'
import type { Block } from '../render/blocks.ts'
import type { NameOfScope } from './directives.ts'
import { commandFor } from './inbox.ts'

type Learned = Pick<Output<'learned'>, 'changes' | 'items'>

const under = (text: string, style: 'dim' | 'yellow' = 'dim'): Block => ({ lead: '  ', text, style })

/** What listening has just changed, and what waits in the inbox: the first `shown` of each. */
export function learnedBlocks(
  t: T,
  { changes, items }: Learned,
  nameOfScope: NameOfScope,
  shown = Infinity,
): Block[] {
  // A directive that waits for approval is among the items. One that was told twice is listed once.
  const standing = changes
    .filter(({ undone, directive }) => !undone && (!directive || isSteering(directive)))
    .filter(
      ({ directive }, index, all) =>
        !directive || all.findIndex((each) => each.directive?.id === directive.id) === index,
    )
  const more = (key: 'status.learnedMore' | 'status.inboxMore', { length }: unknown[]): Block => ({
    text: length > shown ? t(key, { count: length - shown }) : '',
    style: 'dim',
  })
  const learned = standing.slice(0, shown).flatMap(({ id, directive, replaced }): Block[] => [
    {
      lead: '• ',
      text: directive
        ? `${t('learned.remember')} ${directive.text}`
        : `${t('learned.withdrawn')} ${joined(...replaced.map(({ text }) => text))}`,
    },
    ...(directive ? replaced.map(({ text }) => under(t('learned.replaces', { text }))) : []),
    under(joined(directive && nameOfScope(scopeOf(directive)), directive?.id, `tacit undo ${id}`)),
  ])
  const leftOut = standing.find((change) => change.leftOut.length > 0)?.leftOut ?? []
  const waiting = items
    .slice(0, shown)
    .flatMap((item): Block[] => [
      { lead: '• ', text: itemView(t, item).title },
      under(itemView(t, item).reason),
      under(joined(nameOfScope(item.scope), commandFor(t, item))),
    ])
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
