import type { ReactNode } from 'react'
import { nameOf } from '../../../core/operations/views/sentences.ts'
import { POLL_MS, useQuery } from '../../api/use-query.ts'
import { CopyButton } from '../../ui/copy-button.tsx'
import { Facts } from '../../ui/facts.tsx'
import { Group } from '../../ui/group.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { counted, formatTime, joined } from '../../words/phrases.ts'
import { useT } from '../../words/use-t.ts'
import { useTacitState } from '../state.ts'
import { receiptFacts } from './receipt-facts.ts'

function Why({ id }: { id: string }): ReactNode {
  const t = useT()
  const read = useQuery('directive-why', { id })
  return (
    <Group title={t('why')}>
      <Loaded read={read}>
        {({ why: { quotes, missing, source } }) => (
          <>
            {quotes.map(({ time, trigger, prompt, correction, lesson }, index) => (
              <div key={index} className="tc-quote">
                <Facts
                  facts={[
                    [t('why.prompt'), prompt],
                    [t('report.correction'), correction],
                    [t('report.lesson'), lesson],
                  ]}
                />
                <p className="tc-hint">{joined(nameOf(t, 'trigger', trigger), formatTime(t, time))}</p>
              </div>
            ))}
            {missing > 0 && (
              <p className="tc-hint">{t('why.missing', { count: counted(t, 'report', missing) })}</p>
            )}
            {quotes.length + missing === 0 && <p className="tc-hint">{t(`why.${source}`)}</p>}
          </>
        )}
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
          const scope = receipt.scope
            ? (workspaces.find(({ cwd }) => cwd === receipt.scope)?.label ?? t('workspace'))
            : t('scope.global')
          const facts = receiptFacts(t, receipt, scope, config.directiveTrialTurns)
          const lines = facts.flatMap(([name, value]) => (value ? `${name}: ${value}` : []))
          return (
            <Group title={t('receipt')} aside={<CopyButton text={[receipt.text, ...lines].join('\n')} />}>
              {/* The test's result stands just above. */}
              <Facts facts={facts.filter(([name]) => name !== t('holdBack'))} />
            </Group>
          )
        }}
      </Loaded>
      <Why id={id} />
    </div>
  )
}
