import { useEffect, useRef, useState } from 'react'
import type { ReactNode } from 'react'
import { useAction } from '../api/use-action.ts'
import { applied } from '../improve/rewrite.ts'
import type { Applied } from '../improve/rewrite.ts'
import { Button } from '../ui/button.tsx'
import { focusComposer } from '../ui/focus.ts'
import { LineForm } from '../ui/line-form.tsx'
import { Failed } from '../ui/notice.tsx'
import { useT } from '../words/use-t.ts'

interface Props {
  sessionId: string
  rewrite: Applied
  /** What the composer holds now. */
  draft: string
  onUndo: () => void
}

const THANKS_MS = 4000

/** It outlasts the sending of the prompt, since the answer is what shows whether a rewrite was good. */
export function Strip({ sessionId, rewrite, draft, onUndo }: Props): ReactNode {
  const t = useT()
  const strip = useRef<HTMLDivElement>(null)
  const [asking, setAsking] = useState(false)
  const feedback = useAction('feedback')
  const { rewriteId, verdict } = rewrite
  // Once the user has typed on, Undo would overwrite that.
  const canUndo = draft === rewrite.improved

  useEffect(() => {
    if (!verdict || canUndo) return undefined
    const timer = setTimeout(() => applied.set(sessionId, undefined), THANKS_MS)
    return () => clearTimeout(timer)
  }, [verdict, canUndo, sessionId])

  const leave = (action: () => void): void => {
    if (strip.current?.contains(document.activeElement)) focusComposer(strip.current)
    action()
  }
  const send = async (given: 'up' | 'down', reason = ''): Promise<void> => {
    const sent = await feedback.run({ rewriteId, verdict: given, reason })
    if (sent && applied.get(sessionId) === rewrite)
      leave(() => applied.set(sessionId, { ...rewrite, verdict: given }))
  }
  return (
    <div ref={strip} className="tacit tc-strip tc-stack tc-tight" role="group" aria-label={t('feedback')}>
      <div className="tc-row">
        <span className="tc-grow" role="status">
          {t(verdict ? 'feedback.thanks' : draft === rewrite.draft ? 'feedback.undone' : 'feedback.ask')}
        </span>
        {canUndo && (
          <Button kind="quiet" onClick={() => leave(onUndo)}>
            {t('feedback.undo')}
          </Button>
        )}
        {!verdict && (
          <>
            <Button
              kind="quiet"
              icon="up"
              label={t('verdict.up')}
              disabled={feedback.pending}
              onClick={() => send('up')}
            />
            <Button
              kind="quiet"
              icon="down"
              label={t('verdict.down')}
              aria-expanded={asking}
              onClick={() => setAsking(!asking)}
            />
          </>
        )}
        <Button
          kind="quiet"
          icon="close"
          label={t('close')}
          onClick={() => leave(() => applied.set(sessionId, undefined))}
        />
      </div>
      {asking && !verdict && (
        <LineForm
          label={t('feedback.reason')}
          submit={t('feedback.send')}
          busy={feedback.pending}
          onSubmit={(reason) => send('down', reason)}
          onCancel={() => setAsking(false)}
        />
      )}
      <Failed failure={feedback.failure} />
    </div>
  )
}
