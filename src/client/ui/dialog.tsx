import { useEffect, useId, useRef } from 'react'
import type { ReactNode } from 'react'
import { onEscape, trapTab, useReturnFocus } from './focus.ts'

interface Props {
  title: string
  onClose: () => void
  children: ReactNode
}

/** Modal for as long as it is rendered. */
export function Dialog({ title, onClose, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null)
  const id = useId()
  useReturnFocus()
  useEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal()
  }, [])
  return (
    <dialog
      ref={dialog}
      className="tc-dialog"
      aria-labelledby={id}
      onClose={onClose}
      onKeyDown={(event) => {
        trapTab(event)
        onEscape(event, onClose)
      }}
    >
      <div className="tc-stack">
        <h3 id={id}>{title}</h3>
        {children}
      </div>
    </dialog>
  )
}
