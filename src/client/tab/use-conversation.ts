import { useEffect, useRef, useState } from 'react'
import { holdsQueue } from '../../core/operations/views/condition.ts'
import type { TurnSummary } from '../../core/timeline/digest.ts'
import { POLL_MS, useQuery } from '../api/use-query.ts'
import type { Read } from '../api/use-query.ts'

const EAGER_POLL_MS = 1500
/** Core queues its work just after the page hears of a turn, so the tab polls quickly for this long. */
const EAGER_FOR_MS = 4000

export interface Reads {
  conversation: Read<'conversation'>
  reports: Read<'reports'>
  state: Read<'state'>
}

/** Calls `refresh` when the mark goes from one known value to another. */
function useRefreshOn(mark: string | undefined, refresh: () => Promise<void>): void {
  const last = useRef(mark)
  useEffect(() => {
    if (last.current !== undefined && last.current !== mark) void refresh()
    last.current = mark
  }, [mark, refresh])
}

/** `conversation` reads the whole log, so it is never polled: it is read again when a cheap read shows a change. */
export function useConversation(sessionId: string, live: TurnSummary[] | undefined): Reads {
  const latest = live?.at(-1)
  const turnMark = [latest?.turn, latest?.messages, latest?.steered, latest?.finished].join()
  const [settledMark, setSettledMark] = useState('')
  useEffect(() => {
    const timer = setTimeout(() => setSettledMark(turnMark), EAGER_FOR_MS)
    return () => clearTimeout(timer)
  }, [turnMark])

  const conversation = useQuery('conversation', { sessionId })
  const { condition } = useQuery('state', {}).data ?? {}
  const working = Boolean(conversation.data?.queued.length) && !(condition && holdsQueue(condition))
  const pollMs = working || settledMark !== turnMark ? EAGER_POLL_MS : POLL_MS
  const reports = useQuery('reports', { sessionId }, pollMs)
  const state = useQuery('state', {}, pollMs)

  const reportMark =
    reports.data && JSON.stringify(Object.values(reports.data.reports).map(({ time }) => time))
  useRefreshOn(turnMark, conversation.refresh)
  useRefreshOn(reportMark, conversation.refresh)
  // A job can be queued and finished between two polls. `conversation` would then still list it as queued.
  const drained = working && state.data?.queued.jobs === 0
  useRefreshOn(
    state.data && [state.data.queued.jobs, state.data.lastTurnAt, drained].join(),
    conversation.refresh,
  )
  useRefreshOn(conversation.data?.queued.join(), reports.refresh)
  return { conversation, reports, state }
}
