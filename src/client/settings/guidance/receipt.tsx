import { useState } from 'react'
import type { ReactNode } from 'react'
import type { ShownChange } from '../../../core/operations/history.ts'
import { receiptFacts, whyView } from '../../../core/operations/views/receipt.ts'
import { changeView } from '../../../core/operations/views/teaching.ts'
import { POLL_MS, useAction, useQuery } from '../../api.ts'
import { Button, CopyButton } from '../../ui/controls.tsx'
import { Facts, Group, Hint, Lines, List } from '../../ui/layout.tsx'
import { Failed, Loaded } from '../../ui/notices.tsx'
import { formatTime, joined, t } from '../../words/phrases.ts'
import { scopeName, useTacitState } from '../state.tsx'

const LIMITS = [10, 100, 1000]

function ChangeRow({ change }: { change: ShownChange }): ReactNode {
  const state = useTacitState()
  const undo = useAction('undo')
  const { title, lines } = changeView(t, change, (scope) => scopeName(state, scope))
  return (
    <li className="tc-stack tc-tight">
      <div className="tc-row tc-top tc-end">
        <div className={change.undone ? 'tc-grow tc-soft' : 'tc-grow'}>
          <Lines lines={lines} />
          <Hint>{joined(title, formatTime(change.at), change.id)}</Hint>
        </div>
        {change.undoable && (
          <Button kind="quiet" busy={undo.pending} onClick={() => undo.run({ id: change.id })}>
            {t('undo')}
          </Button>
        )}
      </div>
      <Failed failure={undo.failure} />
    </li>
  )
}

/** The history of one directive, or of all, newest first. */
export function Changes({ id }: { id?: string }): ReactNode {
  const [step, setStep] = useState(0)
  const limit = LIMITS[step]
  return (
    <Loaded read={useQuery('directive-history', { id, limit }, POLL_MS)}>
      {({ changes }) => (
        <>
          <List empty={t('changes.none')}>
            {changes.map((change) => (
              <ChangeRow key={change.id} change={change} />
            ))}
          </List>
          {changes.length === limit && step + 1 < LIMITS.length && (
            <Button onClick={() => setStep(step + 1)}>{t('changes.earlier')}</Button>
          )}
        </>
      )}
    </Loaded>
  )
}

function Why({ id }: { id: string }): ReactNode {
  const read = useQuery('directive-why', { id })
  return (
    <Group title={t('why')}>
      <Loaded read={read}>
        {({ why }) => {
          const { quotes, note } = whyView(t, why, formatTime)
          return (
            <>
              {quotes.map(({ facts, about }, index) => (
                <div key={index} className="tc-quote">
                  <Facts facts={facts} />
                  <Hint>{about}</Hint>
                </div>
              ))}
              <Hint>{note}</Hint>
            </>
          )
        }}
      </Loaded>
    </Group>
  )
}

export function Receipt({ id }: { id: string }): ReactNode {
  const { config, workspaces } = useTacitState()
  const read = useQuery('directive-receipt', { id }, POLL_MS)
  return (
    <div className="tc-stack tc-inset">
      <Loaded read={read}>
        {({ receipt }) => {
          const scopeName = (scope: string): string =>
            scope
              ? (workspaces.find(({ cwd }) => cwd === scope)?.label ?? t('by.workspace'))
              : t('scope.global')
          const facts = receiptFacts(t, receipt, scopeName, config.directiveTrialTurns, formatTime)
          const lines = facts.flatMap(([name, value]) => (value ? `${name}: ${value}` : []))
          return (
            <Group title={t('receipt')} aside={<CopyButton text={[receipt.text, ...lines].join('\n')} />}>
              {/* The row above already shows the test's result. */}
              <Facts facts={facts.filter(([name]) => name !== t('holdBack'))} />
            </Group>
          )
        }}
      </Loaded>
      <Why id={id} />
      <Group title={t('changes')}>
        <Changes id={id} />
      </Group>
    </div>
  )
}
