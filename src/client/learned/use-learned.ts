import { useEffect, useState } from 'react'
import type { Success } from '../../core/operations/table.ts'
import { POLL_MS, useQuery } from '../api/use-query.ts'
import { usePageVisible } from '../ui/visible.tsx'

const EAGER_POLL_MS = 1500
/** Core stores a message just after the page hears of it. */
const STORED_WITHIN_MS = 5000
/** A batch waits for up to a minute. One that waits longer is held up, as by a spending limit. */
const HEARD_WITHIN_MS = 120_000

/** True for `ms` after each change of `mark`. */
function useRecent(mark: string, ms: number): boolean {
  const [settled, setSettled] = useState<string>()
  useEffect(() => {
    const timer = setTimeout(() => setSettled(mark), ms)
    return () => clearTimeout(timer)
  }, [mark, ms])
  return settled !== mark
}

/** What listening has heard in a conversation. `sent` changes with each message of the user's. */
export function useLearned(sessionId: string, sent: string): Success<'learned'> | undefined {
  const { data } = useQuery('learned', { sessionId })
  const justSent = useRecent(sent, STORED_WITHIN_MS)
  const listening = useRecent(sent, HEARD_WITHIN_MS) && Boolean(data?.waiting)
  const pollMs = justSent || listening ? EAGER_POLL_MS : POLL_MS
  useQuery('learned', { sessionId }, usePageVisible() ? pollMs : 0)
  return data
}
