import { useEffect, useRef } from 'react'
import type { ReactNode } from 'react'
import type { ConversationProps } from '../harness.ts'
import { dismiss, proposals, propose, recordApplied } from '../improve/rewrite.ts'
import { useValueOf } from '../per-conversation.ts'
import { Button } from '../ui/button.tsx'
import { CopyButton } from '../ui/copy-button.tsx'
import { focusComposer } from '../ui/focus.ts'
import { Failed, Notice, Waiting } from '../ui/notice.tsx'
import { costOfRun } from '../words/phrases.ts'
import { useT } from '../words/use-t.ts'
import { BeforeAfter } from './before-after.tsx'
import { Panel } from './panel.tsx'
import './preview.css'

export function Preview({ sessionId, useInput, inputActions }: ConversationProps): ReactNode {
  const t = useT()
  const panel = useRef<HTMLDivElement>(null)
  const draft = useInput((input) => input.draft)
  const proposal = useValueOf(proposals, sessionId)
  const gone = draft.trim() === ''
  // The draft was sent or cleared, so there is nothing left to improve.
  useEffect(() => (gone ? dismiss(sessionId) : undefined), [gone, sessionId])
  if (!proposal) return null

  const { reply } = proposal
  const answer = reply?.ok ? reply : undefined
  const rewrite = answer?.unchanged ? undefined : answer
  const outdated = draft !== proposal.draft
  const close = (): void => dismiss(sessionId)
  const apply = (): void => {
    if (!rewrite) return
    inputActions.setDraft(rewrite.improved)
    focusComposer(panel.current)
    recordApplied(sessionId, draft, rewrite)
  }
  return (
    <Panel panel={panel} stage={reply} onClose={close}>
      {!reply && <Waiting>{t('improve.waiting')}</Waiting>}
      {reply && !reply.ok && <Failed failure={reply} />}
      {answer?.unchanged && !outdated && <Notice tone="good">{t('improve.complete')}</Notice>}
      {rewrite && <BeforeAfter before={proposal.draft} after={rewrite.improved} />}
      {answer?.rationale && <p className="tc-text">{answer.rationale}</p>}
      {answer && outdated && <Notice tone="warn">{t('improve.outdated')}</Notice>}
      <div className="tc-row">
        <span className="tc-grow tc-hint">{costOfRun(t, answer?.run)}</span>
        <Button onClick={close} aria-keyshortcuts="Escape">
          {t(reply && !rewrite ? 'close' : 'cancel')}
          <kbd aria-hidden>Esc</kbd>
        </Button>
        {rewrite && outdated && <CopyButton text={rewrite.improved} />}
        {reply && (outdated || !answer) && (
          <Button onClick={() => propose(sessionId, draft, proposal.workspace)}>
            {t(answer ? 'improve.again' : 'retry')}
          </Button>
        )}
        {rewrite && !outdated && (
          <Button kind="primary" onClick={apply}>
            {t('improve.apply')}
          </Button>
        )}
      </div>
    </Panel>
  )
}
