import { useEffect, useRef, useState } from 'react'
import type { ReactNode } from 'react'
import type { Success } from '../../core/operations/table.ts'
import { describeCondition, holdsQueue } from '../../core/operations/views/condition.ts'
import { PROJECTION_KEY } from '../../core/timeline/digest.ts'
import type { TurnSummary } from '../../core/timeline/digest.ts'
import { EAGER_POLL_MS, POLL_MS, useOnChange, useQuery, useRecent } from '../api.ts'
import type { Read } from '../api.ts'
import { useComposer } from '../composer.ts'
import { say } from '../dock/dock.tsx'
import type { ConversationProps } from '../harness.ts'
import { ForgetButton } from '../ui/dialogs.tsx'
import { focusComposer } from '../ui/focus.ts'
import { Badge, Bullets, Disclosure, Hint, LeftOut } from '../ui/layout.tsx'
import { Failed, Loaded, Notice } from '../ui/notices.tsx'
import { Visible } from '../ui/visible.tsx'
import { withValidity } from '../../core/operations/views/directive.ts'
import { counted, t } from '../words/phrases.ts'
import { withLabels } from '../words/setting-labels.ts'
import { hidesTurns, rowsOf } from './rows.ts'
import { Turns } from './turns.tsx'
import './tab.css'

/** Core queues its work just after the page hears of a turn, so the tab polls quickly for this long. */
const EAGER_FOR_MS = 4000

interface Reads {
  conversation: Read<'conversation'>
  inForce: Read<'in-force'>
  reports: Read<'reports'>
  state: Read<'state'>
}

/** `conversation` reads the whole log, so it is never polled: it is read again when a cheap read shows a change. */
function useConversation(sessionId: string, live: TurnSummary[] | undefined): Reads {
  const latest = live?.at(-1)
  const turnMark = [latest?.turn, latest?.messages, latest?.steered, latest?.finished].join()
  const newTurn = useRecent(turnMark, EAGER_FOR_MS)

  const conversation = useQuery('conversation', { sessionId })
  const { condition } = useQuery('state', {}).data ?? {}
  const working = Boolean(conversation.data?.queued.length) && !(condition && holdsQueue(condition))
  const pollMs = working || newTurn ? EAGER_POLL_MS : POLL_MS
  const inForce = useQuery('in-force', { sessionId }, pollMs)
  const reports = useQuery('reports', { sessionId }, pollMs)
  const state = useQuery('state', {}, pollMs)

  const reportMark =
    reports.data && JSON.stringify(Object.values(reports.data.reports).map(({ time }) => time))
  useOnChange(turnMark, conversation.refresh)
  useOnChange(reportMark, conversation.refresh)
  // A job can be queued and finished between two polls. `conversation` would then still list it as queued.
  const drained = working && state.data?.queued.jobs === 0
  useOnChange(
    state.data && JSON.stringify([state.data.queued.jobs, state.data.lastTurnAt, state.data.broken, drained]),
    conversation.refresh,
  )
  useOnChange(conversation.data?.queued.join(), reports.refresh)
  return { conversation, inForce, reports, state }
}

function InForce({ steering, isOn }: { steering: Success<'in-force'>; isOn: boolean }): ReactNode {
  const { leftOut, withheld } = steering
  const rules = [...steering.held, ...steering.remembered].map((rule) => withValidity(t, rule))
  return (
    <section className="tc-box" aria-label={t('tab.inForce')}>
      <Disclosure
        startOpen={rules.length <= 4}
        summary={
          <span className="tc-row">
            <strong>{t('tab.inForce')}</strong>
            <Badge tone={rules.length > 0 ? 'info' : 'plain'} text={counted(t, 'directive', rules.length)} />
          </span>
        }
      >
        <Bullets items={rules} />
        <LeftOut rules={leftOut} />
        <Hint>{withheld > 0 && t('steering.withheld', { count: withheld })}</Hint>
        <Hint>{t(isOn ? 'tab.inForce.about' : 'steering.off')}</Hint>
      </Disclosure>
    </section>
  )
}

function Content(props: ConversationProps): ReactNode {
  const { sessionId, useProjection } = props
  const root = useRef<HTMLDivElement>(null)
  const live = useProjection(PROJECTION_KEY)?.turns
  const composer = useComposer(props)
  const [forgotten, setForgotten] = useState('')
  const { conversation, inForce, reports, state } = useConversation(sessionId, live)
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
  const { config, condition, queued, problems } = state.data ?? {}
  const notice = condition && describeCondition(t, condition)
  return (
    <div ref={root} className="tc-stack">
      <Loaded read={conversation}>
        {(data) => (
          <>
            {data.excluded && <Notice>{t('tab.excluded')}</Notice>}
            <Notice>
              {data.forgottenThrough > 0 && t('forgetting.through', { turn: data.forgottenThrough })}
            </Notice>
            {data.subagent && <Notice>{t('tab.subagent')}</Notice>}
            {notice && notice.tone !== 'good' && (
              <Notice tone={notice.tone}>{withLabels(t, notice.text)}</Notice>
            )}
            <Failed failure={reports.failure} />
            {data.queued.length > 0 && Boolean(queued?.failing) && notice?.tone !== 'bad' && (
              <Failed failure={problems?.[0]} />
            )}
            <Loaded read={inForce}>
              {(steering) => <InForce steering={steering} isOn={config?.steerAgent ?? true} />}
            </Loaded>
            <Turns
              sessionId={sessionId}
              rows={rowsOf(data, live, reports.data?.reports ?? {})}
              halted={Boolean(condition && holdsQueue(condition))}
              putInComposer={putInComposer}
            />
            <Notice>
              {hidesTurns(data, live) &&
                t('tab.olderHidden', { n: live?.[0]?.turn ?? 0, setting: t('setting.maxKeptTurns') })}
            </Notice>
            <div className="tc-row">
              <span className="tc-grow tc-hint" role="status">
                {forgotten}
              </span>
              <ForgetButton
                quiet
                label={t('forget.conversation')}
                question={t('forget.conversationQuestion')}
                target={{ sessionId }}
                onDone={setForgotten}
              />
            </div>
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
