import type { ReactNode } from 'react'
import type { Success } from '../../core/operations/table.ts'
import { Badge } from '../ui/badge.tsx'
import { Disclosure } from '../ui/disclosure.tsx'
import { counted } from '../words/phrases.ts'
import { useT } from '../words/use-t.ts'

export function Steering({ steering }: Pick<Success<'conversation'>, 'steering'>): ReactNode {
  const t = useT()
  const { held = [], remembered = [], withheld = 0 } = steering ?? {}
  const all = [...held, ...remembered]
  return (
    <section className="tc-box" aria-label={t('tab.steering')}>
      <Disclosure
        startOpen={all.length <= 4}
        summary={
          <span className="tc-row">
            <strong>{t('tab.steering')}</strong>
            <Badge tone={all.length > 0 ? 'info' : 'plain'}>{counted(t, 'directive', all.length)}</Badge>
          </span>
        }
      >
        {all.length > 0 && (
          <ul className="tc-bullets">
            {all.map(({ text }, index) => (
              <li key={index}>
                {text} {index >= held.length && <Badge>/tacit remember</Badge>}
              </li>
            ))}
          </ul>
        )}
        {withheld > 0 && (
          <p className="tc-hint">{t('tab.withheld', { count: counted(t, 'directive', withheld) })}</p>
        )}
        <p className="tc-hint">{t(steering ? 'tab.frozen' : 'tab.notFrozen')}</p>
      </Disclosure>
    </section>
  )
}
