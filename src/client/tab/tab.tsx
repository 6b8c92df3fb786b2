import { useEffect, useRef } from 'react'
import type { ReactNode } from 'react'
import { describeCondition, holdsQueue } from '../../core/operations/views/condition.ts'
import { PROJECTION_KEY } from '../../core/timeline/digest.ts'
import { useComposer } from '../composer/use-composer.ts'
import { say } from '../dock/messages.ts'
import type { ConversationProps } from '../harness.ts'
import { focusComposer } from '../ui/focus.ts'
import { Loaded } from '../ui/loaded.tsx'
import { Failed, Notice } from '../ui/notice.tsx'
import { Visible } from '../ui/visible.tsx'
import { withLabels } from '../words/phrases.ts'
import { useT } from '../words/use-t.ts'
import { ForgetConversation } from './forget-conversation.tsx'
import { hidesTurns, rowsOf } from './rows.ts'
import { Steering } from './steering.tsx'
import { Turns } from './turns.tsx'
import { useConversation } from './use-conversation.ts'
import './tab.css'

function Content(props: ConversationProps): ReactNode {
  const { sessionId, useProjection } = props
  const t = useT()
  const root = useRef<HTMLDivElement>(null)
  const live = useProjection(PROJECTION_KEY)?.turns
  const composer = useComposer(props)
  const { conversation, reports, state } = useConversation(sessionId, live)
  // The tabs share one scroller, which the chat leaves at its end.
  useEffect(() => {
    root.current?.closest('.tacit')?.scrollIntoView({ block: 'start' })
  }, [])

  const putInComposer = (text: string): void => {
    const { text: typed, references } = composer.draft
    if (!composer.canWrite(root.current))
      return say(sessionId, { tone: 'warn', text: t('composer.dropsReferences') })
    // Below what the user has typed, never in its place.
    if (!typed.includes(text))
      composer.write({ text: typed.trim() ? `${typed.trimEnd()}\n\n${text}` : text, references })
    say(sessionId, text.includes('[redacted:') ? { tone: 'warn', text: t('report.masked') } : undefined)
    focusComposer(root.current)
  }
  const { condition, queued, problems } = state.data ?? {}
  const notice = condition && describeCondition(t, condition)
  return (
    <div ref={root} className="tc-stack">
      <Loaded read={conversation}>
        {(data) => (
          <>
            {data.excluded && <Notice>{t('tab.excluded')}</Notice>}
            {data.forgottenThrough > 0 && (
              <Notice>{t('forgetting.through', { turn: data.forgottenThrough })}</Notice>
            )}
            {data.subagent && <Notice>{t('tab.subagent')}</Notice>}
            {notice && notice.tone !== 'good' && (
              <Notice tone={notice.tone}>{withLabels(t, notice.text)}</Notice>
            )}
            <Failed failure={reports.failure} />
            {data.queued.length > 0 && Boolean(queued?.failing) && notice?.tone !== 'bad' && (
              <Failed failure={problems?.[0]} />
            )}
            <Steering steering={data.steering} />
            <Turns
              sessionId={sessionId}
              rows={rowsOf(data, live, reports.data?.reports ?? {})}
              halted={Boolean(condition && holdsQueue(condition))}
              putInComposer={putInComposer}
            />
            {hidesTurns(data, live) && (
              <Notice>
                {t('tab.olderHidden', { n: live?.[0]?.turn ?? 0, setting: t('setting.maxKeptTurns') })}
              </Notice>
            )}
            <ForgetConversation sessionId={sessionId} />
          </>
        )}
      </Loaded>
    </div>
  )
}

export function Tab(props: ConversationProps): ReactNode {
  return (
    <Visible className="tacit tc-tab">
      <Content {...props} />
    </Visible>
  )
}
