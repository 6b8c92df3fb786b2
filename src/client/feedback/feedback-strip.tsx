import type { ReactNode } from 'react'
import { useComposer } from '../composer/use-composer.ts'
import type { ConversationProps } from '../harness.ts'
import { applied } from '../improve/rewrite.ts'
import { useValueOf } from '../per-conversation.ts'
import { Strip } from './strip.tsx'

export function FeedbackStrip(props: ConversationProps): ReactNode {
  const { sessionId } = props
  const composer = useComposer(props)
  const last = useValueOf(applied, sessionId)
  return last && <Strip key={last.rewrite.rewriteId} sessionId={sessionId} last={last} composer={composer} />
}
