import type { InboxItem } from '../../core/directives/inbox-list.ts'
import type { Output } from '../../core/operations/table.ts'
import { doneWith } from '../../core/operations/views/learned.ts'
import { sideEffects } from '../../core/operations/views/sentences.ts'
import { itemView } from '../../core/operations/views/teaching.ts'
import type { T } from '../i18n/words.ts'
import type { Block, Field } from '../render/blocks.ts'
import { formatTime } from '../render/time.ts'
import { directiveBlocks } from './change.ts'
import type { ScopeName } from '../../core/operations/views/directive.ts'

/** The command that does an item's one action. */
export function commandFor(t: T, { id, action }: InboxItem): string {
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
  const { title, action } = itemView(t, item)
  const command: Field = [action, withCommand && { text: commandFor(t, item), style: 'cyan' }]
  return {
    blocks: [
      { lead: `${item.id}  `, leadStyle: 'dim', text: title, style: 'bold' },
      { fields: [...itemFields(t, item, nameOfScope, 3), command] },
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
