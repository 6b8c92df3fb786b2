import { useState } from 'react'
import type { ReactNode } from 'react'
import type { Directive } from '../../../core/records/profile/schema.ts'
import { scopeOf } from '../../../core/records/profile/status.ts'
import { Button } from '../../ui/button.tsx'
import { onEscape, useReturnFocus } from '../../ui/focus.ts'
import { useT } from '../../words/use-t.ts'
import { ScopeSelect } from './scope-select.tsx'

interface Props {
  /** Absent for a new one. */
  directive?: Directive
  submit: string
  busy: boolean
  onSubmit: (text: string, scope: string) => unknown
  onCancel: () => void
}

export function DirectiveForm({ directive, submit, busy, onSubmit, onCancel }: Props): ReactNode {
  const t = useT()
  const [text, setText] = useState(directive?.text ?? '')
  const [scope, setScope] = useState(directive ? scopeOf(directive) : '')
  const empty = text.trim() === ''
  const send = (): unknown => busy || empty || onSubmit(text, scope)
  useReturnFocus()
  return (
    <div className="tc-stack tc-tight" onKeyDown={(event) => onEscape(event, onCancel)}>
      <textarea
        className="tc-input"
        rows={2}
        aria-label={t('directive.text')}
        placeholder={t('directive.example')}
        autoFocus
        value={text}
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.nativeEvent.isComposing) return
          // A directive is one line.
          event.preventDefault()
          send()
        }}
      />
      <div className="tc-row">
        <ScopeSelect value={scope} onChange={setScope} />
        <span className="tc-grow tc-hint">
          {directive?.source === 'distilled' && t('directive.becomesYours')}
        </span>
        <Button onClick={onCancel}>{t('cancel')}</Button>
        <Button kind="primary" busy={busy} disabled={empty} onClick={send}>
          {submit}
        </Button>
      </div>
    </div>
  )
}
