import { useState } from 'react'
import type { ReactNode } from 'react'
import type { Success } from '../../../core/operations/table.ts'
import { directiveView } from '../../../core/operations/views/directive.ts'
import type { DirectiveAction } from '../../../core/operations/views/directive.ts'
import { describeRecurrence } from '../../../core/operations/views/sentences.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import { isLive } from '../../../core/records/profile/status.ts'
import { POLL_MS, useAction, useQuery } from '../../api.ts'
import { EditForm } from '../../directive-forms.tsx'
import { Button, Switch } from '../../ui/controls.tsx'
import { ConfirmButton } from '../../ui/dialogs.tsx'
import { Badge, Hint, Hints } from '../../ui/layout.tsx'
import { Failed } from '../../ui/notices.tsx'
import { t } from '../../words/phrases.ts'
import { scopeName, scopeOptions, useTacitState } from '../state.tsx'
import { CheckEditor } from './check.tsx'
import { Receipt } from './receipt.tsx'

function NotWorking({ directive: { id, source } }: { directive: Directive }): ReactNode {
  const { data } = useQuery('directive-receipt', { id }, POLL_MS)
  return (
    <Hint>
      {data && describeRecurrence(t, data.receipt.recurrence) + t('space')}
      {t(`notWorking.${source}`)}
    </Hint>
  )
}

interface RowProps {
  directive: Directive
  list: Success<'directive-list'>
}

export function DirectiveRow({ directive, list }: RowProps): ReactNode {
  const state = useTacitState()
  const [open, setOpen] = useState<'edit' | 'receipt' | 'check'>()
  const action = useAction('directives')
  const view = directiveView(t, directive, list, state, (scope) => scopeName(state, scope))
  const { id, text, check, test, actions } = view
  const { enabled, status, trial } = directive
  const show = (part: typeof open): void => {
    setOpen(open === part ? undefined : part)
    action.reset()
  }
  const run = ({ input }: DirectiveAction): unknown => action.run(input)
  const button = (offered: DirectiveAction | undefined): ReactNode =>
    offered?.confirm ? (
      <ConfirmButton
        quiet
        harmless={offered !== actions.remove}
        label={offered.label}
        question={offered.confirm.question}
        operation="directives"
        input={offered.input}
      >
        <p className="tc-inset">{text}</p>
        <p>{offered.confirm.about}</p>
      </ConfirmButton>
    ) : (
      offered && (
        <Button busy={action.pending} onClick={() => run(offered)}>
          {offered.label}
        </Button>
      )
    )
  return (
    <li className="tc-directive tc-stack tc-tight">
      <div className="tc-row tc-top">
        <p className={enabled ? 'tc-grow' : 'tc-grow tc-soft'}>{text}</p>
        <Switch
          label={actions.toggle.label}
          on={enabled && isLive(directive)}
          busy={action.pending}
          onChange={() => run(actions.toggle)}
        />
      </div>
      {check && (
        <Hint>
          <Badge {...check.badge} /> {check.text}
        </Hint>
      )}
      {status === 'candidate' && trial && (
        <progress
          aria-label={t('receipt.trial')}
          value={trial.turns}
          max={state.config.directiveTrialTurns}
        />
      )}
      <Hints lines={view.notes} />
      {directive.notWorking && <NotWorking directive={directive} />}
      {test && (
        <div
          className="tc-notice tc-test"
          data-tone={test.verdict.tone}
          role="group"
          aria-label={t('holdBack')}
        >
          <p>
            <strong>{t('holdBack')}</strong> · {test.verdict.text}
          </p>
          <Hints lines={test.figures} />
        </div>
      )}
      <div className="tc-row tc-controls tc-actions">
        <span className="tc-row tc-badges">
          {[...view.tags, view.status, { text: view.source }, ...view.flags].map((badge, index) => (
            <Badge key={index} {...badge} />
          ))}
        </span>
        <div className="tc-row tc-controls tc-together">
          {button(actions.trial)}
          {button(actions.test)}
          {button(actions.share)}
          {(['check', 'receipt', 'edit'] as const).map((part) => (
            <Button key={part} kind="quiet" aria-expanded={open === part} onClick={() => show(part)}>
              {t(part)}
            </Button>
          ))}
          {button(actions.remove)}
        </div>
      </div>
      {open === 'edit' && (
        <EditForm
          directive={directive}
          scopes={scopeOptions(state)}
          onSaved={() => setOpen(undefined)}
          onCancel={() => show(undefined)}
        />
      )}
      <Failed failure={action.failure} />
      {open === 'check' && <CheckEditor directive={directive} onClose={() => show(undefined)} />}
      {open === 'receipt' && <Receipt id={id} />}
    </li>
  )
}
