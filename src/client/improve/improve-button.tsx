import type { ReactNode } from 'react'
import { useQuery } from '../api/use-query.ts'
import type { ConversationProps } from '../harness.ts'
import { useValueOf } from '../per-conversation.ts'
import { Button } from '../ui/button.tsx'
import { useT } from '../words/use-t.ts'
import { proposals, propose } from './rewrite.ts'
import './improve.css'

export function ImproveButton({ sessionId, useInput, useSessions }: ConversationProps): ReactNode {
  const t = useT()
  const draft = useInput((input) => input.draft)
  const workspace = useSessions(({ byId }) => byId?.[sessionId]?.cwd)
  const proposal = useValueOf(proposals, sessionId)
  const { data } = useQuery('settings', {})
  if (!data?.config.liveSuggestions) return null
  const empty = draft.trim() === ''
  // The preview has the answer for this very draft, so asking again would only pay twice.
  const answered = proposal?.draft === draft && proposal.reply?.ok
  return (
    <span className="tacit tc-improve">
      <Button
        kind="quiet"
        icon="sparkle"
        title={t(empty ? 'improve.typeFirst' : 'improve.about')}
        aria-haspopup="dialog"
        busy={proposal && !proposal.reply}
        disabled={empty || answered}
        onClick={() => propose(sessionId, draft, workspace)}
      >
        {t('improve')}
      </Button>
    </span>
  )
}
