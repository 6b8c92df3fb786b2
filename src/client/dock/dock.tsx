import type { ReactNode } from 'react'
import { FeedbackStrip } from '../feedback/feedback-strip.tsx'
import type { ConversationProps } from '../harness.ts'
import { MessageStrip } from './message-strip.tsx'
import './dock.css'

/** The strips above the composer. */
export function Dock(props: ConversationProps): ReactNode {
  return (
    <>
      <MessageStrip {...props} />
      <FeedbackStrip {...props} />
    </>
  )
}
