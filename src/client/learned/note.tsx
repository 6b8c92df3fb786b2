import { useEffect, useRef, useState } from 'react'
import type { ReactNode } from 'react'
import { Button } from '../ui/button.tsx'
import { focusComposer } from '../ui/focus.ts'
import { Icon } from '../ui/icon.tsx'
import { useT } from '../words/use-t.ts'
import { closeNote } from './closed.ts'

export interface NoteProps {
  /** Names the note in the list of closed ones. */
  noteKey: string
  /** Changes with each message that the user sends. */
  sent: string
}

interface Props extends NoteProps {
  lead: string
  text: string
  hints: string[]
  controls: ReactNode
  /** A form is open, so the note must not close by itself. */
  busy: boolean
  children: ReactNode
}

/** The time to read a note. A message sent after that closes it. */
const READ_MS = 15_000

/** One line of the strip: what Tacit did, and the controls to change that. */
export function Note({ noteKey, sent, lead, text, hints, controls, busy, children }: Props): ReactNode {
  const t = useT()
  const row = useRef<HTMLLIElement>(null)
  const [shownAt] = useState(Date.now)
  const seen = useRef(sent)
  useEffect(() => {
    if (seen.current && seen.current !== sent && !busy && Date.now() - shownAt > READ_MS) closeNote(noteKey)
    seen.current = sent
  }, [sent, busy, noteKey, shownAt])
  const close = (): void => {
    focusComposer(row.current)
    closeNote(noteKey)
  }
  return (
    <li ref={row} className="tc-note">
      <Icon name="sparkle" />
      <div className="tc-stack tc-tight">
        <div className="tc-row tc-top tc-end">
          <div className="tc-grow">
            <p>
              <strong>{lead}</strong>
              {t('space')}
              {text}
            </p>
            {hints.map((hint) => (
              <p key={hint} className="tc-hint">
                {hint}
              </p>
            ))}
          </div>
          <div className="tc-row tc-controls">{controls}</div>
        </div>
        {children}
      </div>
      <Button kind="quiet" icon="close" label={t('close')} onClick={close} />
    </li>
  )
}
