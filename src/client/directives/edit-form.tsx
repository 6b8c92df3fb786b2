import { useState } from 'react'
import type { ReactNode } from 'react'
import type { Success } from '../../core/operations/table.ts'
import type { Directive } from '../../core/records/profile/schema.ts'
import { scopeOf } from '../../core/records/profile/status.ts'
import { useAction } from '../api/use-action.ts'
import { Failed, Notice } from '../ui/notice.tsx'
import type { Option } from '../ui/select.tsx'
import { useT } from '../words/use-t.ts'
import { DirectiveForm } from './directive-form.tsx'
import type { Wording } from './directive-form.tsx'

interface Props {
  directive: Directive
  scopes: readonly Option[]
  /** The scope to start with, if not the directive's own. */
  workspace?: string | undefined
  onSaved: (result: Success<'directives'>) => void
  onCancel: () => void
}

/** Saves text and scope as one change. It warns before anything is lost, and refuses if the directive changed meanwhile. */
export function EditForm({ directive, scopes, workspace, onSaved, onCancel }: Props): ReactNode {
  const t = useT()
  const current = { text: directive.text, workspace: scopeOf(directive) }
  const [base, setBase] = useState(current)
  const [clashed, setClashed] = useState(false)
  const action = useAction('directives')
  const warnings = action.result?.warnings ?? []
  if (action.failure?.code === 'changed-meanwhile' && !clashed) setClashed(true)

  const save = async (wording: Wording): Promise<void> => {
    // After a clash the form shows the new version, so saving again replaces it knowingly.
    const seen = clashed ? current : base
    setBase(seen)
    setClashed(false)
    const input = { action: 'edit', id: directive.id, ...wording, base: seen } as const
    if (warnings.length === 0 && (await action.run({ ...input, dryRun: true }))?.warnings.length !== 0) return
    const result = await action.run(input)
    if (result) onSaved(result)
  }
  return (
    <DirectiveForm
      initial={{ ...base, workspace: workspace ?? base.workspace }}
      scopes={scopes}
      hint={directive.source === 'distilled' && t('directive.becomesYours')}
      submit={t(warnings.length > 0 || clashed ? 'edit.anyway' : 'save')}
      busy={action.pending}
      onSubmit={save}
      onChange={action.reset}
      onCancel={onCancel}
    >
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {t(`warning.${warning}`)}
        </Notice>
      ))}
      <Failed failure={action.failure} />
      {clashed && (
        <p className="tc-quote">
          {t('edit.nowReads', {
            text: current.text,
            scope: scopes.find(([scope]) => scope === current.workspace)?.[1] ?? current.workspace,
          })}
        </p>
      )}
    </DirectiveForm>
  )
}
