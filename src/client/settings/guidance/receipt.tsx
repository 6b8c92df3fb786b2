import type { ReactNode } from 'react'
import { receiptFacts, whyView } from '../../../core/operations/views/receipt.ts'
import { POLL_MS, useQuery } from '../../api/use-query.ts'
import { CopyButton } from '../../ui/copy-button.tsx'
import { Facts } from '../../ui/facts.tsx'
import { Group } from '../../ui/group.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { formatTime } from '../../words/phrases.ts'
import { useT } from '../../words/use-t.ts'
import { useTacitState } from '../state.ts'
import { Changes } from './changes.tsx'

function Why({ id }: { id: string }): ReactNode {
  const t = useT()
  const read = useQuery('directive-why', { id })
  return (
    <Group title={t('why')}>
      <Loaded read={read}>
        {({ why }) => {
          const { quotes, note } = whyView(t, why, (time) => formatTime(t, time))
          return (
            <>
              {quotes.map(({ facts, about }, index) => (
                <div key={index} className="tc-quote">
                  <Facts facts={facts} />
                  <p className="tc-hint">{about}</p>
                </div>
              ))}
              {note && <p className="tc-hint">{note}</p>}
            </>
          )
        }}
      </Loaded>
    </Group>
  )
}

export function Receipt({ id }: { id: string }): ReactNode {
  const t = useT()
  const { config, workspaces } = useTacitState()
  const read = useQuery('directive-receipt', { id }, POLL_MS)
  return (
    <div className="tc-stack tc-inset">
      <Loaded read={read}>
        {({ receipt }) => {
          const scopeName = receipt.scope
            ? (workspaces.find(({ cwd }) => cwd === receipt.scope)?.label ?? t('column.workspace'))
            : t('scope.global')
          const facts = receiptFacts(t, receipt, {
            scopeName,
            trialTurns: config.directiveTrialTurns,
            formatTime: (time) => formatTime(t, time),
          })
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
