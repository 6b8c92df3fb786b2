import type { ReactNode } from 'react'
import { isKeptWithAll } from '../../core/records/inbox.ts'
import type { InboxItem } from '../../core/directives/inbox-list.ts'
import { doneWith } from '../../core/operations/views/learned.ts'
import { sideEffects } from '../../core/operations/views/sentences.ts'
import { itemView } from '../../core/operations/views/teaching.ts'
import { POLL_MS, useAction, useQuery } from '../api.ts'
import { useItemControls } from '../directive-forms.tsx'
import { Button } from '../ui/controls.tsx'
import { Badge, Disclosure, Group, Hint, Hints, List, Paged } from '../ui/layout.tsx'
import { Failed, Loaded } from '../ui/notices.tsx'
import { formatTime, joined, t } from '../words/phrases.ts'
import { useReport } from './outcome.tsx'
import { scopeName, scopeOptions, useTacitState } from './state.tsx'

const QUOTES = 3

export function InboxRow({ item }: { item: InboxItem }): ReactNode {
  const state = useTacitState()
  const report = useReport()
  const { title, reason, notes } = itemView(t, item)
  const { buttons, below } = useItemControls(item, scopeOptions(state), (action, result) =>
    report({
      text: t('named', { name: doneWith(t, item, action), text: result.directive?.text ?? title }),
      notes: sideEffects(t, result),
      change: result.change,
    }),
  )
  const { tellings } = item
  return (
    <li className="tc-item tc-stack tc-tight">
      <p>{title}</p>
      {tellings.slice(0, QUOTES).map(({ quote, saidAt }, index) => (
        <blockquote key={index} className="tc-remark">
          <p className="tc-text">{quote}</p>
          <Hint>{joined(t('why.said'), formatTime(saidAt))}</Hint>
        </blockquote>
      ))}
      <Hint>{tellings.length > QUOTES && t('inbox.saidMore', { n: tellings.length - QUOTES })}</Hint>
      <Hints lines={[reason, ...notes]} />
      <div className="tc-row tc-end">
        <span className="tc-badges">
          <Badge text={scopeName(state, item.scope)} />
        </span>
        {buttons}
      </div>
      {below}
    </li>
  )
}

/** Keeps all of the findings and shared rules, or dismisses all of the items, in one change. */
function AllAtOnce({ items }: { items: InboxItem[] }): ReactNode {
  const [keep, dismiss] = [useAction('inbox-keep-all'), useAction('inbox-dismiss')]
  const found = items.filter(isKeptWithAll).map(({ id }) => id)
  if (items.length < 2) return null
  return (
    <div className="tc-row tc-end">
      <Failed failure={keep.failure ?? dismiss.failure} />
      <Button busy={dismiss.pending} onClick={() => dismiss.run({ ids: items.map(({ id }) => id) })}>
        {t('inbox.dismissAll', { n: items.length })}
      </Button>
      {found.length > 1 && (
        <Button kind="primary" busy={keep.pending} onClick={() => keep.run({ ids: found })}>
          {t('past.keepAll', { count: found.length })}
        </Button>
      )}
    </div>
  )
}

/** A longer inbox starts with only its first workspace open. */
const SHORT = 20

function ByWorkspace({ items }: { items: InboxItem[] }): ReactNode {
  const state = useTacitState()
  const groups = [...new Set(items.map(({ scope }) => scope))].map((scope) => ({
    scope,
    own: items.filter((item) => item.scope === scope),
  }))
  if (items.length === 0) return <Hint>{t('inbox.nothing')}</Hint>
  return (
    <>
      {groups.length > 1 && <AllAtOnce items={items} />}
      {groups.map(({ scope, own }, index) => (
        <Disclosure
          key={scope}
          startOpen={index === 0 || items.length <= SHORT}
          summary={`${scopeName(state, scope)} (${own.length})`}
        >
          <AllAtOnce items={own} />
          <Paged items={own}>{(item) => <InboxRow key={item.id} item={item} />}</Paged>
        </Disclosure>
      ))}
    </>
  )
}

export function Inbox(): ReactNode {
  return <Loaded read={useQuery('inbox', {}, POLL_MS)}>{({ items }) => <ByWorkspace items={items} />}</Loaded>
}

const FIRST = 3

/** The first items, for the Overview and the weekly review. */
export function Waiting(): ReactNode {
  return (
    <Group title={t('inbox.waiting')}>
      <Loaded read={useQuery('inbox', {}, POLL_MS)}>
        {({ items }) => (
          <List empty={t('inbox.nothing')} more={{ n: items.length - FIRST, card: t('card.inbox') }}>
            {items.slice(0, FIRST).map((item) => (
              <InboxRow key={item.id} item={item} />
            ))}
          </List>
        )}
      </Loaded>
    </Group>
  )
}
