import { useState } from 'react'
import type { ReactNode } from 'react'
import type { Input } from '../../../core/operations/table.ts'
import { checkLine } from '../../../core/operations/views/check.ts'
import {
  describeRecurrence,
  describeRetirement,
  describeTrial,
} from '../../../core/operations/views/sentences.ts'
import { offersFor, standingOf, testResult, whyQueued } from '../../../core/operations/views/directive.ts'
import type { Directive, HoldBackTest } from '../../../core/records/profile/schema.ts'
import { scopeOf } from '../../../core/records/profile/status.ts'
import { POLL_MS, useAction, useQuery } from '../../api.ts'
import { EditForm } from '../../directive-forms.tsx'
import { Button, Switch } from '../../ui/controls.tsx'
import { ConfirmButton } from '../../ui/dialogs.tsx'
import { Badge, Hints } from '../../ui/layout.tsx'
import { Failed } from '../../ui/notices.tsx'
import { useT } from '../../words/phrases.ts'
import { useReportChange } from '../outcome.tsx'
import { scopeName, scopeOptions, useTacitState } from '../state.tsx'
import { CheckEditor } from './check.tsx'
import { Receipt } from './receipt.tsx'
import '../settings.css'

/** A directive's check in plain words, with its state. */
function CheckLine({ directive }: { directive: Directive }): ReactNode {
  const line = checkLine(useT(), directive, useTacitState().config.armChecks)
  if (!line) return null
  return (
    <p className="tc-hint tc-check-line">
      <Badge tone={line.badge.tone}>{line.badge.text}</Badge> {line.text}
    </p>
  )
}

interface StandingProps {
  directive: Directive
  leftOut: boolean
}

function Badges({ directive, leftOut, children }: StandingProps & { children: ReactNode }): ReactNode {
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

function NotWorking({ directive: { id, source } }: Pick<StandingProps, 'directive'>): ReactNode {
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
      <Hints lines={figures} />
    </div>
  )
}

/** The directive's trial, test and problems, in sentences. */
function Standing({ directive, leftOut }: StandingProps): ReactNode {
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

interface DirectiveRowProps {
  directive: Directive
  leftOut: boolean
  /** The workspaces in which the user made an exception to it. */
  exceptIn: string[]
}

export function DirectiveRow({ directive, leftOut, exceptIn }: DirectiveRowProps): ReactNode {
  const t = useT()
  const state = useTacitState()
  const report = useReportChange()
  const [open, setOpen] = useState<'edit' | 'receipt' | 'check'>()
  const action = useAction('directives')
  const { id, text, enabled } = directive
  const { startTrial, startTest, stopTest: testing } = offersFor(directive)
  const show = (part: typeof open): void => {
    setOpen(open === part ? undefined : part)
    action.reset()
  }
  const run = async (input: Input<'directives'>): Promise<void> => {
    const result = await action.run(input)
    if (result) report(input, result)
  }
  const test = { action: testing ? 'stop-test' : 'start-test', id } as const
  return (
    <li className="tc-directive tc-stack tc-tight">
      <div className="tc-row tc-top">
        <p className={enabled ? 'tc-grow' : 'tc-grow tc-soft'}>{text}</p>
        <Switch
          label={t('directive.switch', { text })}
          on={enabled}
          busy={action.pending}
          onChange={(on) => run({ action: 'toggle', id, enabled: on })}
        />
      </div>
      <CheckLine directive={directive} />
      <Standing directive={directive} leftOut={leftOut} />
      <div className="tc-row tc-actions">
        <Badges directive={directive} leftOut={leftOut}>
          <Badge tone={directive.workspace ? 'info' : 'plain'}>
            {scopeName(t, state, scopeOf(directive))}
          </Badge>
          {exceptIn.map((folder) => (
            <Badge key={folder} tone="warn">
              {t('directive.exceptIn', { scope: scopeName(t, state, folder) })}
            </Badge>
          ))}
        </Badges>
        <div className="tc-row tc-together">
          {startTrial && (
            <Button busy={action.pending} onClick={() => run({ action: 'start-trial', id })}>
              {t('directive.startTrial')}
            </Button>
          )}
          {(startTest || testing) && (
            <ConfirmButton
              quiet
              harmless
              label={t(testing ? 'holdBack.stop' : 'holdBack.start')}
              question={t(testing ? 'holdBack.stopQuestion' : 'holdBack.startQuestion')}
              operation="directives"
              input={test}
              onDone={(result) => report(test, result)}
            >
              <p className="tc-inset">{text}</p>
              <p>
                {testing
                  ? t('holdBack.stopAbout')
                  : `${t('test.about')}${t('space')}${t('holdBack.startAbout')}`}
              </p>
            </ConfirmButton>
          )}
          <Button kind="quiet" aria-expanded={open === 'check'} onClick={() => show('check')}>
            {t('check')}
          </Button>
          <Button kind="quiet" aria-expanded={open === 'receipt'} onClick={() => show('receipt')}>
            {t('receipt')}
          </Button>
          <Button kind="quiet" aria-expanded={open === 'edit'} onClick={() => show('edit')}>
            {t('edit')}
          </Button>
          <ConfirmButton
            quiet
            label={t('remove')}
            question={t('directive.removeQuestion')}
            operation="directives"
            input={{ action: 'remove', id }}
            onDone={(result) => report({ action: 'remove', id }, result)}
          >
            <p className="tc-inset">{text}</p>
            <p>{t('directive.removeAbout')}</p>
          </ConfirmButton>
        </div>
      </div>
      {open === 'edit' && (
        <EditForm
          directive={directive}
          scopes={scopeOptions(t, state)}
          onSaved={(result) => {
            setOpen(undefined)
            report({ action: 'edit', id, text }, result)
          }}
          onCancel={() => show(undefined)}
        />
      )}
      <Failed failure={action.failure} />
      {open === 'check' && <CheckEditor directive={directive} onClose={() => show(undefined)} />}
      {open === 'receipt' && <Receipt id={id} />}
    </li>
  )
}
