import type { ReactNode } from 'react'
import type { InboxItem } from '../../core/directives/inbox-list.ts'
import { itemHeadline } from '../../core/operations/views/learned.ts'
import type { Learned } from '../../core/operations/views/learned.ts'
import { itemView } from '../../core/operations/views/teaching.ts'
import { useItemControls } from '../directives/item-controls.tsx'
import { withLabels } from '../words/phrases.ts'
import { useT } from '../words/use-t.ts'
import { Note } from './note.tsx'
import type { NoteProps } from './note.tsx'
import { scopesAt } from './scopes.ts'

interface Props extends NoteProps {
  item: InboxItem
  onKept: (learned: Learned) => void
}

/** Something that was heard but waits for the user. Closing the note leaves it in the inbox. */
export function ItemNote({ item, onKept, ...note }: Props): ReactNode {
  const t = useT()
  const here = item.scope || (item.tellings[0]?.cwd ?? '')
  const { reason, notes } = itemView(t, item)
  const { buttons, below, editing } = useItemControls(item, scopesAt(t, here), (action, result) => {
    const { change: id, directive, leftOut } = result
    if (action === 'keep' && id)
      onKept({
        id,
        at: item.at,
        why: 'kept',
        undone: false,
        directive,
        here,
        replaced: item.replaces,
        leftOut,
      })
  })
  return (
    <Note
      {...note}
      {...itemHeadline(t, item)}
      hints={[withLabels(t, reason), ...notes]}
      controls={buttons}
      busy={editing}
    >
      {below}
    </Note>
  )
}
