import type { ReactNode } from 'react'
import {
  describeRecurrence,
  describeRetirement,
  describeTest,
  describeTrial,
} from '../../../core/operations/views/sentences.ts'
import type { Directive, HoldBackTest } from '../../../core/records/profile/schema.ts'
import { isLive, isUnderTest } from '../../../core/records/profile/status.ts'
import { POLL_MS, useQuery } from '../../api/use-query.ts'
import { Badge } from '../../ui/badge.tsx'
import { useT } from '../../words/use-t.ts'
import { useTacitState } from '../state.ts'

interface Props {
  directive: Directive
  leftOut: boolean
}

const STATUS_TONES = {
  queued: 'plain',
  candidate: 'info',
  active: 'good',
  retired: 'bad',
  removed: 'plain',
} as const
const VERDICT_TONES = { 'not-enough-evidence': 'plain', helps: 'good', harms: 'bad' } as const

export function Badges({ directive, leftOut }: Props): ReactNode {
  const t = useT()
  const { status, source, notWorking } = directive
  return (
    <span className="tc-row tc-badges">
      {!directive.enabled && isLive(directive) ? (
        <Badge>{t('directive.off')}</Badge>
      ) : (
        <Badge tone={STATUS_TONES[status]}>{t(`status.${status}`)}</Badge>
      )}
      <Badge>{t(`source.${source}`)}</Badge>
      {isUnderTest(directive) && <Badge tone="info">{t('directive.underTest')}</Badge>}
      {notWorking && <Badge tone="bad">{t('directive.notWorking')}</Badge>}
      {leftOut && <Badge tone="warn">{t('directive.leftOut')}</Badge>}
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
  const [verdict, ...figures] = describeTest(t, test)
  const begun = test.with.turns + test.without.turns > 0
  return (
    <div
      className="tc-notice tc-test"
      data-tone={VERDICT_TONES[test.verdict]}
      role="group"
      aria-label={t('holdBack')}
    >
      <p>
        <strong>{t('holdBack')}</strong> · {verdict}
      </p>
      {begun &&
        figures.map((line) => (
          <p key={line} className="tc-hint">
            {line}
          </p>
        ))}
    </div>
  )
}

/** How the directive is faring, in sentences. */
export function Standing({ directive, leftOut }: Props): ReactNode {
  const t = useT()
  const { directiveTrialTurns: length, reviewCandidates } = useTacitState().config
  const { status, trial, test, retiredReason, enabled, approvedAt } = directive
  return (
    <>
      {status === 'candidate' && trial && (
        <>
          <progress aria-label={t('receipt.trial')} value={trial.turns} max={length} />
          <p className="tc-hint">{describeTrial(t, trial, length)}</p>
        </>
      )}
      {status === 'queued' && enabled && (
        <p className="tc-hint">{t(reviewCandidates && !approvedAt ? 'queued.approval' : 'queued.slot')}</p>
      )}
      {retiredReason && <p className="tc-hint">{describeRetirement(t, retiredReason)}</p>}
      {directive.notWorking && <NotWorking directive={directive} />}
      {leftOut && <p className="tc-hint">{t('directive.noRoom')}</p>}
      {test && <TestResult test={test} />}
    </>
  )
}
