import type { ReactNode } from 'react'
import { useQuery } from '../api/use-query.ts'
import type { SettingsProps } from '../harness.ts'
import { Loaded } from '../ui/loaded.tsx'
import { useT } from '../words/use-t.ts'
import { Card } from './card.tsx'
import { Guidance } from './guidance/guidance.tsx'
import { History } from './history.tsx'
import { ImproveCard } from './improve-card.tsx'
import { Inbox } from './inbox/inbox.tsx'
import { Learning } from './learning.tsx'
import { Outcomes } from './outcome.tsx'
import { Overview } from './overview/overview.tsx'
import { Pricing } from './pricing.tsx'
import { Privacy } from './privacy/privacy.tsx'
import { StateContext } from './state.ts'
import { Usage } from './usage/usage.tsx'
import { Weekly } from './weekly.tsx'
import './settings.css'

const CARDS = [
  ['overview', Overview],
  ['inbox', Inbox],
  ['guidance', Guidance],
  ['weekly', Weekly],
  ['learning', Learning],
  ['improve', ImproveCard],
  ['usage', Usage],
  ['pricing', Pricing],
  ['history', History],
  ['privacy', Privacy],
] as const

export function SettingsPage({ useWorkspaces }: SettingsProps): ReactNode {
  const t = useT()
  const folders = useWorkspaces?.(({ items }) => items)?.map(({ path }) => path)
  const state = useQuery('state', { folders })
  return (
    <div className="tacit tc-settings tc-stack">
      <div>
        <h2>Tacit</h2>
        <p className="tc-hint">{t('settings.about')}</p>
      </div>
      <Loaded read={state}>
        {(data) => (
          <StateContext.Provider value={{ state: data, input: { folders } }}>
            <Outcomes>
              {CARDS.map(([name, Content]) => (
                <Card
                  key={name}
                  title={t(`card.${name}`)}
                  about={t(`card.${name}.about`)}
                  count={name === 'inbox' ? data.inbox : 0}
                  startOpen={
                    name === 'overview' || name === 'guidance' || (name === 'inbox' && data.inbox > 0)
                  }
                >
                  <Content />
                </Card>
              ))}
            </Outcomes>
          </StateContext.Provider>
        )}
      </Loaded>
    </div>
  )
}
