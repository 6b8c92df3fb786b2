import type { ReactNode } from 'react'
import { FeedbackStrip } from '../feedback/feedback-strip.tsx'
import type { ConversationProps } from '../harness.ts'
import { LearnedStrip } from '../learned/learned-strip.tsx'
import { MessageStrip } from './message-strip.tsx'
import { usePageLanguage } from './use-page-language.ts'
import './dock.css'

/** The strips above the composer. */
export function Dock(props: ConversationProps): ReactNode {
  usePageLanguage(props)
  return (
    <>
      <LearnedStrip {...props} />
      <MessageStrip {...props} />
      <FeedbackStrip {...props} />
    </>
  )
}
