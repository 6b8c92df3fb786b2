import type { ReactNode } from 'react'
import type { ConversationProps } from '../harness.ts'
import { applied } from '../improve/rewrite.ts'
import { useValueOf } from '../per-conversation.ts'
import { Strip } from './strip.tsx'
import './feedback.css'

export function FeedbackStrip({ sessionId, useInput, inputActions }: ConversationProps): ReactNode {
  const draft = useInput((input) => input.draft)
  const rewrite = useValueOf(applied, sessionId)
  if (!rewrite) return null
  return (
    <Strip
      key={rewrite.rewriteId}
      sessionId={sessionId}
      rewrite={rewrite}
      draft={draft}
      onUndo={() => inputActions.setDraft(rewrite.draft)}
    />
  )
}
