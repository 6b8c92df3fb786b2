import { useState } from 'react'
import type { ReactNode } from 'react'
import { useT } from '../words/use-t.ts'
import { Button } from './button.tsx'
import { onEscape, useReturnFocus } from './focus.ts'

interface Props {
  label: string
  submit: string
  busy: boolean
  onSubmit: (text: string) => unknown
  onCancel: () => void
}

/** Asks for one optional line. It takes the focus, and gives it back. */
export function LineForm({ label, submit, busy, onSubmit, onCancel }: Props): ReactNode {
  const t = useT()
  const [text, setText] = useState('')
  useReturnFocus()
  return (
    <form
      className="tc-row"
      onKeyDown={(event) => onEscape(event, onCancel)}
      onSubmit={(event) => {
        event.preventDefault()
        onSubmit(text)
      }}
    >
      <input
        className="tc-input tc-grow"
        aria-label={label}
        placeholder={label}
        maxLength={300}
        autoFocus
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <Button onClick={onCancel}>{t('cancel')}</Button>
      <Button kind="primary" type="submit" busy={busy}>
        {submit}
      </Button>
    </form>
  )
}
