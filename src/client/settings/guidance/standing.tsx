import type { ReactNode } from 'react'
import {
  describeRecurrence,
  describeRetirement,
  describeTrial,
} from '../../../core/operations/views/sentences.ts'
import { standingOf, testResult, whyQueued } from '../../../core/operations/views/standing.ts'
import type { Directive, HoldBackTest } from '../../../core/records/profile/schema.ts'
import { POLL_MS, useQuery } from '../../api/use-query.ts'
import { Badge } from '../../ui/badge.tsx'
import { useT } from '../../words/use-t.ts'
import { useTacitState } from '../state.ts'

interface Props {
  directive: Directive
  leftOut: boolean
}

export function Badges({ directive, leftOut, children }: Props & { children: ReactNode }): ReactNode {
  const { status, source, flags } = standingOf(useT(), directive, leftOut)
  return (
    <span className="tc-row tc-badges">
      {children}
      {[status, { text: source, tone: 'plain' as const }, ...flags].map(({ text, tone }) => (
        <Badge key={text} tone={tone}>
          {text}
        </Badge>
      ))}
    </span>
  )
}

function NotWorking({ directive: { id, source } }: Pick<Props, 'directive'>): ReactNode {
  const t = useT()
  const { data } = useQuery('directive-receipt', { id }, POLL_MS)
  return (
    <p className="tc-hint">
      {data && describeRecurrence(t, data.receipt.recurrence) + t('space')}
      {t(`notWorking.${source}`)}
    </p>
  )
}

function TestResult({ test }: { test: HoldBackTest }): ReactNode {
  const t = useT()
  const { verdict, figures } = testResult(t, test)
  return (
    <div className="tc-notice tc-test" data-tone={verdict.tone} role="group" aria-label={t('holdBack')}>
      <p>
        <strong>{t('holdBack')}</strong> · {verdict.text}
      </p>
      {figures.map((line) => (
        <p key={line} className="tc-hint">
          {line}
        </p>
      ))}
    </div>
  )
}

/** The directive's trial, test and problems, in sentences. */
export function Standing({ directive, leftOut }: Props): ReactNode {
  const t = useT()
  const { config, profile } = useTacitState()
  const { directiveTrialTurns: length, reviewCandidates } = config
  const { status, trial, test, retiredReason, enabled } = directive
  return (
    <>
      {status === 'candidate' && trial && (
        <>
          <progress aria-label={t('receipt.trial')} value={trial.turns} max={length} />
          <p className="tc-hint">{describeTrial(t, trial, length)}</p>
        </>
      )}
      {status === 'queued' && enabled && (
        <p className="tc-hint">{whyQueued(t, directive, profile.directives, reviewCandidates)}</p>
      )}
      {retiredReason && (
        <p className="tc-hint">{describeRetirement(t, directive.retirement, retiredReason)}</p>
      )}
      {directive.notWorking && <NotWorking directive={directive} />}
      {leftOut && <p className="tc-hint">{t('directive.noRoom')}</p>}
      {test && <TestResult test={test} />}
    </>
  )
}
