import type { ReactNode } from 'react'
import { isKeptWithAll } from '../../core/records/inbox.ts'
import type { InboxItem } from '../../core/directives/inbox-list.ts'
import { doneWith } from '../../core/operations/views/learned.ts'
import { joined } from '../../core/operations/views/parts.ts'
import { itemView } from '../../core/operations/views/teaching.ts'
import { POLL_MS, useAction, useQuery } from '../api.ts'
import { useItemControls } from '../directive-forms.tsx'
import { Button } from '../ui/controls.tsx'
import { Badge, Hints, Paged } from '../ui/layout.tsx'
import { Failed, Loaded } from '../ui/notices.tsx'
import { formatTime, notesOf, useT } from '../words/phrases.ts'
import { useReport } from './outcome.tsx'
import { scopeName, scopeOptions, useTacitState } from './state.tsx'

const QUOTES = 3

export function InboxRow({ item }: { item: InboxItem }): ReactNode {
  const t = useT()
  const state = useTacitState()
  const report = useReport()
  const { title, reason, notes } = itemView(t, item)
  const { buttons, below } = useItemControls(item, scopeOptions(t, state), (action, result) =>
    report({
      text: t('outcome.item', { done: doneWith(t, item, action), text: result.directive?.text ?? title }),
      notes: notesOf(t, result),
      change: result.change,
    }),
  )
  const { tellings } = item
  return (
    <li className="tc-item tc-stack tc-tight">
      <p>
        <strong>{title}</strong>
      </p>
      {tellings.slice(0, QUOTES).map(({ quote, saidAt }, index) => (
        <blockquote key={index} className="tc-said">
          <p className="tc-text">{quote}</p>
          <p className="tc-hint">{joined(t('why.said'), formatTime(t, saidAt))}</p>
        </blockquote>
      ))}
      {tellings.length > QUOTES && (
        <p className="tc-hint">{t('inbox.saidMore', { n: tellings.length - QUOTES })}</p>
      )}
      <Hints lines={[reason, ...notes]} />
      <div className="tc-row tc-end">
        <span className="tc-badges">
          <Badge>{scopeName(t, state, item.scope)}</Badge>
        </span>
        {buttons}
      </div>
      {below}
    </li>
  )
}

/** Keeps the findings that the page shows, in one change. */
function KeepAll({ ids }: { ids: string[] }): ReactNode {
  const t = useT()
  const action = useAction('inbox-keep-all')
  return (
    <div className="tc-row tc-end">
      <Failed failure={action.failure} />
      <Button kind="primary" busy={action.pending} onClick={() => action.run({ ids })}>
        {t('past.keepAll', { count: ids.length })}
      </Button>
    </div>
  )
}

export function Inbox(): ReactNode {
  const t = useT()
  return (
    <Loaded read={useQuery('inbox', {}, POLL_MS)}>
      {({ items }) =>
        items.length > 0 ? (
          <>
            {items.filter(isKeptWithAll).length > 1 && (
              <KeepAll ids={items.filter(isKeptWithAll).map(({ id }) => id)} />
            )}
            <Paged items={items}>{(item) => <InboxRow key={item.id} item={item} />}</Paged>
          </>
        ) : (
          <p className="tc-hint">{t('inbox.nothing')}</p>
        )
      }
    </Loaded>
  )
}
