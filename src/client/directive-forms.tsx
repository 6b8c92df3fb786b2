import { useState } from 'react'
import type { ReactNode } from 'react'
import type { InboxItem } from '../core/directives/inbox-list.ts'
import type { Success } from '../core/operations/table.ts'
import { nameConditions } from '../core/operations/views/check.ts'
import { editableText } from '../core/operations/views/learned.ts'
import { itemView } from '../core/operations/views/teaching.ts'
import type { Directive } from '../core/records/profile/schema.ts'
import { scopeOf } from '../core/records/profile/status.ts'
import { useAction } from './api.ts'
import { useDraft } from './store.ts'
import { Button, Checkbox, Input, Select } from './ui/controls.tsx'
import type { LineFormProps, Option } from './ui/controls.tsx'
import { onEscape, useReturnFocus } from './ui/focus.ts'
import { Failed, Notice } from './ui/notices.tsx'
import { t } from './words/phrases.ts'

export interface Wording {
  text: string
  /** A workspace's path, or '' for all of them. */
  workspace: string
  /** Empty for none. A form whose `initial` lacks these does not offer them. */
  until?: string
  branch?: string
}

interface DirectiveFormProps extends Omit<LineFormProps, 'label' | 'onSubmit'> {
  initial: Wording
  scopes: readonly Option[]
  hint?: string | false
  /** Returns something truthy once it is saved. */
  onSubmit: (wording: Wording) => Promise<unknown>
  onChange?: () => void
  /** Warnings and failures, shown between the text and the buttons. */
  children?: ReactNode
}

export function DirectiveForm({
  initial,
  busy,
  onSubmit,
  onChange,
  onCancel,
  ...props
}: DirectiveFormProps): ReactNode {
  const [typed, setTyped] = useDraft<Partial<Wording>>(props.draftKey)
  const wording = { ...initial, ...typed }
  const { text, workspace } = wording
  const empty = text.trim() === ''
  const send = async (): Promise<void> => {
    if (!busy && !empty && (await onSubmit(wording))) setTyped(undefined)
  }
  const cancel = (): void => {
    setTyped(undefined)
    onCancel()
  }
  const set = (part: Partial<Wording>): void => {
    setTyped({ ...typed, ...part })
    onChange?.()
  }
  useReturnFocus()
  return (
    <div className="tc-stack tc-tight" onKeyDown={(event) => onEscape(event, onCancel)}>
      <textarea
        className="tc-input"
        rows={2}
        aria-label={t('column.directive')}
        placeholder={t('directive.example')}
        autoFocus
        value={text}
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
        onChange={({ target }) => set({ text: target.value })}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.nativeEvent.isComposing) return
          // A directive is one line.
          event.preventDefault()
          void send()
        }}
      />
      {wording.until !== undefined && (
        <div className="tc-row">
          <label className="tc-row tc-hint">
            {t('directive.lastDay')}
            <Input type="date" value={wording.until} onChange={(until) => set({ until })} />
          </label>
          <label className="tc-row tc-hint">
            {t('directive.onlyOn')}
            <Input value={wording.branch} onChange={(branch) => set({ branch })} />
          </label>
        </div>
      )}
      {props.children}
      <div className="tc-row tc-end">
        <Select
          label={t('column.scope')}
          value={workspace}
          options={props.scopes}
          onChange={(scope) => set({ workspace: scope })}
        />
        <span className="tc-grow tc-hint">{props.hint}</span>
        <Button onClick={cancel}>{t('cancel')}</Button>
        <Button kind="primary" busy={busy} disabled={empty} onClick={send}>
          {props.submit}
        </Button>
      </div>
    </div>
  )
}

interface EditFormProps {
  directive: Directive
  scopes: readonly Option[]
  /** The scope to start with, if not the directive's own. */
  workspace?: string | undefined
  onSaved: (result: Success<'directives'>) => void
  onCancel: () => void
}

/** Saves text and scope as one change. It warns before anything is lost, and refuses if the directive changed meanwhile. */
export function EditForm({ directive, scopes, workspace, onSaved, onCancel }: EditFormProps): ReactNode {
  const current = { text: directive.text, workspace: scopeOf(directive) }
  const [base, setBase] = useState(current)
  const [clashed, setClashed] = useState(false)
  const [keepCheck, setKeepCheck] = useState(true)
  const action = useAction('directives')
  const warnings = action.result?.warnings ?? []
  const keeps = t('edit.keepCheck', { what: directive.check ? nameConditions(t, directive.check) : '' })
  if (action.failure?.code === 'changed-meanwhile' && !clashed) setClashed(true)

  const save = async (wording: Wording): Promise<unknown> => {
    // After a clash the form shows the new version, so saving again replaces it knowingly.
    const seen = clashed ? current : base
    setBase(seen)
    setClashed(false)
    const input = { action: 'edit', id: directive.id, ...wording, base: seen } as const
    if (warnings.length === 0 && (await action.run({ ...input, dryRun: true }))?.warnings.length !== 0)
      return false
    return action.run({ ...input, keepCheck: keepCheck && warnings.includes('suspends-check') }, onSaved)
  }
  return (
    <DirectiveForm
      draftKey={directive.id}
      initial={{
        ...base,
        workspace: workspace ?? base.workspace,
        until: directive.until ?? '',
        branch: directive.branch ?? '',
      }}
      scopes={scopes}
      hint={directive.source === 'distilled' && t('directive.becomesYours')}
      submit={t(warnings.some((warning) => warning !== 'suspends-check') || clashed ? 'edit.anyway' : 'save')}
      busy={action.pending}
      onSubmit={save}
      onChange={action.reset}
      onCancel={onCancel}
    >
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          <div className="tc-stack tc-tight">
            <p>{t(`warning.${warning}`)}</p>
            {warning === 'suspends-check' && (
              <Checkbox label={keeps} on={keepCheck} onChange={setKeepCheck} />
            )}
          </div>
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

type OnActed = (action: 'keep' | 'dismiss', result: Success<'inbox-act'>) => void

interface ItemControls {
  buttons: ReactNode
  /** The form while it is open, and any failure. */
  below: ReactNode
  editing: boolean
}

/** The controls of an inbox item, which the strip and the Inbox card lay out differently. */
export function useItemControls(item: InboxItem, scopes: readonly Option[], onActed?: OnActed): ItemControls {
  const [editing, setEditing] = useState(false)
  const request = useAction('inbox-act')
  const act = (action: 'keep' | 'dismiss', wording?: Wording): Promise<unknown> =>
    request.run({ action, id: item.id, ...wording }, (result) => onActed?.(action, result))
  const toggle = (): void => {
    setEditing(!editing)
    request.reset()
  }
  const { pending, failure } = request
  const draft = editableText(item)
  const buttons = (
    <>
      {draft !== undefined && (
        <Button kind={item.action === 'edit' ? 'outline' : 'quiet'} aria-expanded={editing} onClick={toggle}>
          {t(item.action === 'edit' ? 'inbox.action.edit' : 'edit')}
        </Button>
      )}
      <Button kind="quiet" disabled={pending} onClick={() => act('dismiss')}>
        {itemView(t, item).dismiss}
      </Button>
      {item.action !== 'edit' && item.action !== 'dismiss' && !editing && (
        <Button kind="primary" busy={pending} onClick={() => act('keep')}>
          {t(`inbox.action.${item.action}`)}
        </Button>
      )}
    </>
  )
  const below = editing ? (
    <DirectiveForm
      draftKey={item.id}
      initial={{ text: draft ?? '', workspace: item.scope }}
      scopes={scopes}
      submit={t('inbox.action.keep')}
      busy={pending}
      onSubmit={(wording) => act('keep', wording)}
      onCancel={toggle}
    >
      <Failed failure={failure} />
    </DirectiveForm>
  ) : (
    <Failed failure={failure} />
  )
  return { buttons, below, editing }
}
