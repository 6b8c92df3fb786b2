import { useRef } from 'react'
import type { ReactNode } from 'react'
import { useQuery } from '../api/use-query.ts'
import { isSameDraft } from '../composer/draft.ts'
import { useComposer } from '../composer/use-composer.ts'
import type { ConversationProps } from '../harness.ts'
import { useValueOf } from '../per-conversation.ts'
import { Button } from '../ui/button.tsx'
import { focusComposer } from '../ui/focus.ts'
import { useT } from '../words/use-t.ts'
import { improve, proposals } from './rewrite.ts'
import './improve.css'

export function ImproveButton(props: ConversationProps): ReactNode {
  const { sessionId, useSessions } = props
  const t = useT()
  const root = useRef<HTMLSpanElement>(null)
  const { draft } = useComposer(props)
  const workspace = useSessions(({ byId }) => byId?.[sessionId]?.cwd)
  const proposal = useValueOf(proposals, sessionId)
  const { data } = useQuery('settings', {})
  if (!data?.config.liveSuggestions) return null
  const empty = draft.text.trim() === ''
  const shown = proposal?.reply?.ok && isSameDraft(proposal.draft, draft)
  const press = (): Promise<void> => {
    // Whatever the user types next belongs in the draft.
    focusComposer(root.current)
    return improve(sessionId, draft, workspace)
  }
  return (
    <span ref={root} className="tacit tc-improve">
      <Button
        kind="quiet"
        icon="sparkle"
        title={t(empty ? 'improve.typeFirst' : 'improve.about')}
        aria-haspopup="dialog"
        busy={proposal && !proposal.reply}
        disabled={empty || shown}
        onMouseDown={(event) => event.preventDefault()}
        onClick={press}
      >
        {t('improve')}
      </Button>
    </span>
  )
}
