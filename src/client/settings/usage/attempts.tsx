import type { ReactNode } from 'react'
import { attemptFacts } from '../../../core/operations/views/usage.ts'
import { POLL_MS, useQuery } from '../../api/use-query.ts'
import { Facts } from '../../ui/facts.tsx'
import { Group } from '../../ui/group.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { useT } from '../../words/use-t.ts'

export function Attempts({ runId, running }: { runId: string; running: boolean }): ReactNode {
  const t = useT()
  const read = useQuery('usage-run', { runId }, POLL_MS)
  return (
    <div className="tc-stack tc-inset">
      <Loaded read={read}>
        {({ run: { attempts } }) => (
          <>
            {attempts.map((attempt, index) => (
              <Group key={index} title={t('attempt', { n: index + 1 })}>
                <Facts facts={attemptFacts(t, attempt)} />
              </Group>
            ))}
            {attempts.length === 0 && (
              <p className="tc-hint">{t(running ? 'attempt.notYet' : 'attempt.none')}</p>
            )}
          </>
        )}
      </Loaded>
    </div>
  )
}
