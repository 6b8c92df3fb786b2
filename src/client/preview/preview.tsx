import { useEffect, useRef, useState } from 'react'
import type { ReactNode } from 'react'
import { isSameDraft } from '../composer/draft.ts'
import { useComposer } from '../composer/use-composer.ts'
import type { ConversationProps } from '../harness.ts'
import { dismiss, draftOf, proposals, propose, recordApplied } from '../improve/rewrite.ts'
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

export function Preview(props: ConversationProps): ReactNode {
  const { sessionId } = props
  const t = useT()
  const panel = useRef<HTMLDivElement>(null)
  const composer = useComposer(props)
  const { draft } = composer
  const proposal = useValueOf(proposals, sessionId)
  const gone = draft.text.trim() === ''
  // The draft was sent or cleared, so there is nothing left to improve.
  useEffect(() => (gone ? dismiss(sessionId) : undefined), [gone, sessionId])
  // Always rendered, since finding the composer needs an element that is on the page.
  const [anchor, setAnchor] = useState<HTMLElement | null>(null)
  const marker = <span ref={setAnchor} className="tacit" hidden />
  if (!proposal) return <>{marker}</>

  const { reply } = proposal
  const answer = reply?.ok ? reply : undefined
  const rewrite = answer?.unchanged ? undefined : answer
  const outdated = !isSameDraft(draft, proposal.draft)
  const writable = composer.canWrite(anchor)
  const applicable = rewrite && !outdated && writable
  const inComposer = (action: () => unknown) => (): void => {
    focusComposer(anchor)
    action()
  }
  const close = inComposer(() => dismiss(sessionId))
  const apply = inComposer(() => {
    if (!applicable) return
    composer.write(draftOf(rewrite))
    recordApplied(sessionId, draft, rewrite)
  })
  const tooLong = reply?.code === 'too-large' && !outdated
  return (
    <>
      {marker}
      <Panel panel={panel} onClose={close} onApply={apply}>
        <span className="tc-unseen" role="status">
          {applicable && t('improve.ready')}
        </span>
        {!reply && <Waiting>{t('improve.waiting')}</Waiting>}
        {reply && !reply.ok && <Failed failure={reply} />}
        {answer?.unchanged && !outdated && <Notice tone="good">{t('improve.complete')}</Notice>}
        {rewrite && <BeforeAfter before={proposal.draft.text} after={rewrite.improved} />}
        {answer?.rationale && <p className="tc-text">{answer.rationale}</p>}
        {answer && outdated && <Notice tone="warn">{t('improve.outdated')}</Notice>}
        {rewrite && !outdated && !writable && <Notice tone="warn">{t('composer.dropsReferences')}</Notice>}
        <div className="tc-row">
          <span className="tc-grow tc-hint">
            {proposal.reused ? t('improve.reused') : costOfRun(t, answer?.run)}
          </span>
          <Button onClick={close} aria-keyshortcuts="Escape">
            {t(reply && !rewrite ? 'close' : 'cancel')}
            <kbd aria-hidden>Esc</kbd>
          </Button>
          {rewrite && !applicable && <CopyButton text={rewrite.improved} />}
          {reply && !tooLong && (outdated || !answer || proposal.reused) && (
            <Button onClick={inComposer(() => propose(sessionId, draft, proposal.workspace))}>
              {t(!answer ? 'retry' : outdated ? 'improve.again' : 'improve.another')}
            </Button>
          )}
          {applicable && (
            <Button kind="primary" onClick={apply} aria-keyshortcuts="Alt+Enter">
              {t('improve.apply')}
              <kbd aria-hidden>Alt+↵</kbd>
            </Button>
          )}
        </div>
      </Panel>
    </>
  )
}
