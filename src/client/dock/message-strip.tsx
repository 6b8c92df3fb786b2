import { useEffect, useRef } from 'react'
import type { ReactNode } from 'react'
import type { ConversationProps } from '../harness.ts'
import { useValueOf } from '../per-conversation.ts'
import { Button } from '../ui/button.tsx'
import { focusComposer } from '../ui/focus.ts'
import { useT } from '../words/use-t.ts'
import { messages, say } from './messages.ts'

/** Shows the latest message until it is closed or the next prompt is sent. */
export function MessageStrip({ sessionId, useInput, inputActions }: ConversationProps): ReactNode {
  const t = useT()
  const strip = useRef<HTMLDivElement>(null)
  const message = useValueOf(messages, sessionId)
  const draft = useInput((input) => input.draft)
  const previous = useRef(draft)

  useEffect(() => {
    const cleared = draft === '' ? previous.current : ''
    previous.current = draft
    if (!cleared) return
    const shown = messages.get(sessionId)
    if (!cleared.trimStart().startsWith('/tacit')) say(sessionId, undefined)
    else if (shown?.refusesCommand) {
      // Once only, so that the user can still clear the line.
      say(sessionId, { ...shown, refusesCommand: false })
      inputActions.setDraft(cleared)
    }
  }, [draft, sessionId, inputActions])

  const close = (): void => {
    focusComposer(strip.current)
    say(sessionId, undefined)
  }
  // The live region is always there: a screen reader announces only changes to one that it already knows.
  return (
    <div ref={strip} className="tacit tc-dock" role="status" aria-label={t('dock.message')}>
      {message && (
        <div className="tc-strip tc-message" data-tone={message.tone}>
          <p className="tc-grow tc-text tc-scroll" tabIndex={0}>
            {message.tone === 'bad' && <strong>{t('dock.refused') + t('space')}</strong>}
            {message.text}
          </p>
          <Button kind="quiet" icon="close" label={t('close')} onClick={close} />
        </div>
      )}
    </div>
  )
}
