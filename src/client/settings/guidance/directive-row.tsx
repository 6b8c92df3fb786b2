import { useState } from 'react'
import type { ReactNode } from 'react'
import type { Input } from '../../../core/operations/table.ts'
import { offersFor } from '../../../core/operations/views/standing.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import { scopeOf } from '../../../core/records/profile/status.ts'
import { useAction } from '../../api/use-action.ts'
import { EditForm } from '../../directives/edit-form.tsx'
import { Badge } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { ConfirmButton } from '../../ui/confirm-button.tsx'
import { Failed } from '../../ui/notice.tsx'
import { Switch } from '../../ui/switch.tsx'
import { useT } from '../../words/use-t.ts'
import { CheckEditor } from '../check/check-editor.tsx'
import { CheckLine } from '../check/check-line.tsx'
import { useReportChange } from '../outcome.tsx'
import { scopeName, scopeOptions, useTacitState } from '../state.ts'
import { Receipt } from './receipt.tsx'
import { Badges, Standing } from './standing.tsx'

interface Props {
  directive: Directive
  leftOut: boolean
  /** The workspaces in which the user made an exception to it. */
  exceptIn: string[]
}

export function DirectiveRow({ directive, leftOut, exceptIn }: Props): ReactNode {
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
