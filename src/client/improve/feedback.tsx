import { useEffect, useRef, useState } from 'react'
import type { ReactNode } from 'react'
import { useAction } from '../api.ts'
import { isSameDraft, useComposer } from '../composer.ts'
import type { ConversationProps } from '../harness.ts'
import { Button, Cross, LineForm } from '../ui/controls.tsx'
import { focusComposer } from '../ui/focus.ts'
import { Failed } from '../ui/notices.tsx'
import { t } from '../words/phrases.ts'
import { applied, countApplied, draftOf } from './improve.tsx'
import type { Applied } from './improve.tsx'

const THANKS_MS = 4000

/** It stays after the prompt is sent, since the agent's reply shows whether the rewrite was good. */
function Strip({ last, ...props }: ConversationProps & { last: Applied }): ReactNode {
  const { sessionId } = props
  const composer = useComposer(props)
  const strip = useRef<HTMLDivElement>(null)
  const [asking, setAsking] = useState(false)
  const feedback = useAction('feedback')
  const { rewrite, verdict } = last
  const { rewriteId } = rewrite
  const thanks = feedback.result?.reasonExcluded ? 'feedback.excluded' : 'feedback.thanks'
  // Neither is offered once the user has typed on, since it would overwrite that.
  const canUndo = isSameDraft(composer.draft, draftOf(rewrite))
  const canRedo = isSameDraft(composer.draft, last.draft)

  useEffect(() => {
    if (!verdict || canUndo || canRedo) return undefined
    const timer = setTimeout(() => applied.set(sessionId, undefined), THANKS_MS)
    return () => clearTimeout(timer)
  }, [verdict, canUndo, canRedo, sessionId])

  const leave = (action: () => void): void => {
    if (strip.current?.contains(document.activeElement)) focusComposer(strip.current)
    action()
  }
  const swap = (): void => {
    composer.write(canUndo ? last.draft : draftOf(rewrite))
    countApplied(sessionId, rewriteId, canUndo)
  }
  const send = (given: 'up' | 'down', reason = ''): Promise<unknown> =>
    feedback.run({ rewriteId, verdict: given, reason }, () => {
      if (applied.get(sessionId) === last) leave(() => applied.set(sessionId, { ...last, verdict: given }))
    })
  return (
    <div ref={strip} className="tacit tc-strip tc-stack tc-tight" role="group" aria-label={t('feedback')}>
      <div className="tc-row tc-controls">
        <span className="tc-grow" role="status">
          {t(verdict ? thanks : canRedo ? 'feedback.undone' : 'feedback.ask')}
        </span>
        {(canUndo || canRedo) && (
          <Button kind="quiet" onClick={() => leave(swap)}>
            {t(canUndo ? 'undo' : 'redo')}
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
        <Cross onClick={() => leave(() => applied.set(sessionId, undefined))} />
      </div>
      {asking && !verdict && (
        <LineForm
          draftKey={rewriteId}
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

export function FeedbackStrip(props: ConversationProps): ReactNode {
  const last = applied.useValue(props.sessionId)
  return last && <Strip key={last.rewrite.rewriteId} {...props} last={last} />
}
