import type { ReactNode } from 'react'
import { describeBacktest, describePastMatch } from '../../../core/operations/views/check.ts'
import type { Backtest } from '../../../core/checks/backtest.ts'
import { Badge } from '../../ui/badge.tsx'
import { formatTime } from '../../words/phrases.ts'
import { useT } from '../../words/use-t.ts'

export function PastMatches({ backtest }: { backtest: Backtest }): ReactNode {
  const t = useT()
  return (
    <>
      <p role="status">{describeBacktest(t, backtest)}</p>
      {backtest.matches.length > 0 && (
        <ul className="tc-check-past" tabIndex={0} aria-label={t('check.pastMatches')}>
          {backtest.matches.map((match, index) => {
            const { what, outcome } = describePastMatch(t, match)
            return (
              <li key={index} className="tc-row">
                <span className="tc-hint">{formatTime(t, match.time)}</span>
                <code className="tc-grow">{what}</code>
                <Badge tone={outcome.tone}>{outcome.text}</Badge>
              </li>
            )
          })}
        </ul>
      )}
    </>
  )
}
