import { useId, useState } from 'react'
import type { ReactNode } from 'react'
import { useQuery } from '../api.ts'
import type { SettingsProps } from '../harness.ts'
import { Icon } from '../ui/controls.tsx'
import { Badge, Hint } from '../ui/layout.tsx'
import { Loaded } from '../ui/notices.tsx'
import { Visible } from '../ui/visible.tsx'
import { t } from '../words/phrases.ts'
import { Guidance } from './guidance/guidance.tsx'
import { History } from './history.tsx'
import { Inbox } from './inbox.tsx'
import { ImproveCard, Learning } from './learning.tsx'
import { Outcomes } from './outcome.tsx'
import { Overview } from './overview.tsx'
import { Pricing } from './pricing.tsx'
import { Privacy } from './privacy.tsx'
import { StateContext } from './state.tsx'
import { Usage } from './usage.tsx'
import { Weekly } from './weekly.tsx'
import './settings.css'

const CARDS = {
  overview: Overview,
  inbox: Inbox,
  guidance: Guidance,
  weekly: Weekly,
  learning: Learning,
  improve: ImproveCard,
  usage: Usage,
  pricing: Pricing,
  history: History,
  privacy: Privacy,
}

type CardName = keyof typeof CARDS

/**
 * Its content exists only while it is open, and polls only while it can be seen.
 * `count` is how many things in it wait for the user.
 */
function Card({ name, count }: { name: CardName; count: number }): ReactNode {
  const id = useId()
  const [open, setOpen] = useState(name === 'overview' || name === 'guidance')
  const title = t(`card.${name}`)
  const Content = CARDS[name]
  return (
    <section className="tc-card" aria-label={title}>
      <h3>
        <button
          type="button"
          className="tc-summary"
          aria-label={title}
          aria-describedby={count > 0 ? `${id}-count ${id}` : id}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          <span className="tc-grow">
            {title}
            <span id={id} className="tc-hint">
              {t(`card.${name}.about`)}
            </span>
          </span>
          {count > 0 && (
            <span id={`${id}-count`}>
              <Badge tone="info" text={count} />
            </span>
          )}
          <Icon name="chevron" />
        </button>
      </h3>
      {open && (
        <Visible className="tc-stack tc-card-body">
          <Content />
        </Visible>
      )}
    </section>
  )
}

export function SettingsPage({ useWorkspaces }: SettingsProps): ReactNode {
  const folders = useWorkspaces?.(({ items }) => items)?.map(({ path }) => path)
  const state = useQuery('state', { folders })
  return (
    <div className="tacit tc-settings tc-stack">
      <div>
        <h2>Tacit</h2>
        <Hint>{t('tagline')}</Hint>
      </div>
      <Loaded read={state}>
        {(data) => (
          <StateContext.Provider value={{ state: data, input: { folders } }}>
            <Outcomes>
              {(Object.keys(CARDS) as CardName[]).map((name) => (
                <Card key={name} name={name} count={name === 'inbox' ? data.inbox : 0} />
              ))}
            </Outcomes>
          </StateContext.Provider>
        )}
      </Loaded>
    </div>
  )
}
