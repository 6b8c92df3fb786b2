import type { ReactNode } from 'react'
import type { Success } from '../../core/operations/table.ts'
import { useT } from '../words/use-t.ts'

export type Reminder = Success<'conversation'>['reminders'][number]

/** What armed checks told the agent in one turn. */
export function Reminders({ reminders }: { reminders: Reminder[] }): ReactNode {
  const t = useT()
  return reminders.map(({ id, text, count, heeded }) => (
    <p key={id} className="tc-voices" data-tone={heeded ? 'good' : 'warn'}>
      {t(heeded ? 'reminder.heeded' : 'reminder.overridden', { text: text || t('reminder.gone') })}
      {count > 1 && ` ×${count}`}
    </p>
  ))
}
