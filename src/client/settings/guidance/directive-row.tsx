import { useState } from 'react'
import type { ReactNode } from 'react'
import type { Input } from '../../../core/operations/table.ts'
import { offersFor } from '../../../core/operations/views/standing.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import { scopeOf } from '../../../core/records/profile/status.ts'
import { useAction } from '../../api/use-action.ts'
import { Button } from '../../ui/button.tsx'
import { ConfirmButton } from '../../ui/confirm-button.tsx'
import { Failed } from '../../ui/notice.tsx'
import { Switch } from '../../ui/switch.tsx'
import { useT } from '../../words/use-t.ts'
import { DirectiveForm } from './directive-form.tsx'
import type { OnChanged } from './on-changed.ts'
import { Receipt } from './receipt.tsx'
import { Badges, Standing } from './standing.tsx'

interface Props {
  directive: Directive
  leftOut: boolean
  onChanged: OnChanged
}

export function DirectiveRow({ directive, leftOut, onChanged }: Props): ReactNode {
  const t = useT()
  const [open, setOpen] = useState<'edit' | 'receipt'>()
  const action = useAction('directives')
  const { id, text, enabled } = directive
  const { startTrial, startTest, stopTest: testing } = offersFor(directive)
  const show = (part: typeof open): void => {
    setOpen(open === part ? undefined : part)
    action.reset()
  }
  const run = async (input: Input<'directives'>): Promise<boolean> => {
    const result = await action.run(input)
    if (result) onChanged(result)
    return Boolean(result)
  }
  const save = async (typed: string, workspace: string): Promise<void> => {
    if (typed !== text && !(await run({ action: 'edit', id, text: typed }))) return
    if (workspace !== scopeOf(directive) && !(await run({ action: 'rescope', id, workspace }))) return
    setOpen(undefined)
  }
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
      <Standing directive={directive} leftOut={leftOut} />
      <div className="tc-row tc-actions">
        <Badges directive={directive} leftOut={leftOut} />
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
            input={{ action: testing ? 'stop-test' : 'start-test', id }}
          >
            <p className="tc-inset">{text}</p>
            <p>
              {testing
                ? t('holdBack.stopAbout')
                : `${t('test.about')}${t('space')}${t('holdBack.startAbout')}`}
            </p>
          </ConfirmButton>
        )}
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
        >
          <p className="tc-inset">{text}</p>
          <p>{t('directive.removeAbout')}</p>
        </ConfirmButton>
      </div>
      {open === 'edit' && (
        <DirectiveForm
          directive={directive}
          submit={t('save')}
          busy={action.pending}
          onSubmit={save}
          onCancel={() => show(undefined)}
        />
      )}
      <Failed failure={action.failure} />
      {open === 'receipt' && <Receipt id={id} />}
    </li>
  )
}
