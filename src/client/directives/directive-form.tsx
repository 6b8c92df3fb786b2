import { useState } from 'react'
import type { ReactNode } from 'react'
import { Button } from '../ui/button.tsx'
import { onEscape, useReturnFocus } from '../ui/focus.ts'
import { Select } from '../ui/select.tsx'
import type { Option } from '../ui/select.tsx'
import { useT } from '../words/use-t.ts'

export interface Wording {
  text: string
  /** A workspace's path, or '' for all of them. */
  workspace: string
}

interface Props {
  initial: Wording
  scopes: readonly Option[]
  hint?: string | false
  submit: string
  busy: boolean
  onSubmit: (wording: Wording) => unknown
  onChange?: () => void
  onCancel: () => void
  /** Warnings and failures, shown between the text and the buttons. */
  children?: ReactNode
}

export function DirectiveForm({ initial, busy, onSubmit, onChange, onCancel, ...props }: Props): ReactNode {
  const t = useT()
  const [wording, setWording] = useState(initial)
  const { text, workspace } = wording
  const empty = text.trim() === ''
  const send = (): unknown => busy || empty || onSubmit(wording)
  const set = (part: Partial<Wording>): void => {
    setWording({ ...wording, ...part })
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
          send()
        }}
      />
      {props.children}
      <div className="tc-row tc-end">
        <Select
          label={t('column.scope')}
          value={workspace}
          options={props.scopes}
          onChange={(scope) => set({ workspace: scope })}
        />
        <span className="tc-grow tc-hint">{props.hint}</span>
        <Button onClick={onCancel}>{t('cancel')}</Button>
        <Button kind="primary" busy={busy} disabled={empty} onClick={send}>
          {props.submit}
        </Button>
      </div>
    </div>
  )
}
