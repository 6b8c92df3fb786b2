import { useState } from 'react'
import type { ReactNode } from 'react'
import { ForgetButton } from '../ui/forget-button.tsx'
import { useT } from '../words/use-t.ts'

export function ForgetConversation({ sessionId }: { sessionId: string }): ReactNode {
  const t = useT()
  const [done, setDone] = useState('')
  return (
    <div className="tc-row">
      <span className="tc-grow tc-hint" role="status">
        {done}
      </span>
      <ForgetButton
        quiet
        label={t('forget.conversation')}
        question={t('forget.conversationQuestion')}
        target={{ sessionId }}
        onDone={setDone}
      />
    </div>
  )
}
