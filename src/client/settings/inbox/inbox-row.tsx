import type { ReactNode } from 'react'
import type { InboxItem } from '../../../core/directives/inbox-list.ts'
import { doneWith } from '../../../core/operations/views/learned.ts'
import { joined } from '../../../core/operations/views/parts.ts'
import { itemView } from '../../../core/operations/views/teaching.ts'
import { useItemControls } from '../../directives/item-controls.tsx'
import { Badge } from '../../ui/badge.tsx'
import { notesOf } from '../../words/notes.ts'
import { formatTime, withLabels } from '../../words/phrases.ts'
import { useT } from '../../words/use-t.ts'
import { useReport } from '../outcome.tsx'
import { scopeName, scopeOptions, useTacitState } from '../state.ts'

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
      {[withLabels(t, reason), ...notes].map((line) => (
        <p key={line} className="tc-hint">
          {line}
        </p>
      ))}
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
