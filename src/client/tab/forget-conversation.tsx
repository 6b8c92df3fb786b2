import { useState } from 'react'
import type { ReactNode } from 'react'
import type { Purged } from '../../core/review/purge.ts'
import { ConfirmButton } from '../ui/confirm-button.tsx'
import { counted } from '../words/phrases.ts'
import { useT } from '../words/use-t.ts'

export function ForgetConversation({ sessionId }: { sessionId: string }): ReactNode {
  const t = useT()
  const [removed, setRemoved] = useState<Purged>()
  return (
    <div className="tc-row">
      <span className="tc-grow tc-hint" role="status">
        {removed &&
          t('forget.done', {
            reports: counted(t, 'report', removed.reports),
            turns: counted(t, 'turn', removed.turns),
          })}
      </span>
      <ConfirmButton
        quiet
        label={t('forget.conversation')}
        question={t('forget.conversationQuestion')}
        operation="forget"
        input={{ sessionId }}
        onDone={(result) => setRemoved(result.removed)}
      >
        <p>{t('forget.about')}</p>
      </ConfirmButton>
    </div>
  )
}
