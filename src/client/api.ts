import { QueryClient, keepPreviousData, notifyManager, useQuery as useCached } from '@tanstack/react-query'
import type { UseQueryOptions } from '@tanstack/react-query'
import { createContext, useContext, useEffect, useRef, useState } from 'react'
import type { Input, Name, Success } from '../core/operations/table.ts'
import type { FailedAnswer } from '../core/operations/views/sentences.ts'
import type { BulkRun } from '../core/records/bulk-runs.ts'
import { VisibleContext } from './ui/visible.tsx'

export type Reply<N extends Name> = Success<N> | FailedAnswer

const isReply = (body: unknown): boolean =>
  typeof body === 'object' && body !== null && 'ok' in body && 'code' in body

/** Calls one of Tacit's routes. It never rejects: what did not arrive is undefined. */
export async function post(
  name: string,
  input: unknown,
  signal?: AbortSignal,
): Promise<{ response: Response | undefined; body: unknown }> {
  const response = await fetch(`/api/tacit/${name}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(input),
    signal,
  }).catch(() => undefined)
  return { response, body: await response?.json().catch(() => undefined) }
}

/** Runs an operation in the harness's process. It never rejects. */
export async function ask<N extends Name>(name: N, input: Input<N>, signal?: AbortSignal): Promise<Reply<N>> {
  const { response, body } = await post(name, input, signal)
  if (isReply(body)) return body as Reply<N>
  return response?.status === 401 || response?.status === 403
    ? { ok: false, code: 'forbidden', detail: String(response.status) }
    : { ok: false, code: 'unreachable', detail: '' }
}

/** Both are absent until the first response. A failed refresh leaves the last data in place. */
interface Snapshot<N extends Name> {
  data?: Success<N> | undefined
  failure?: FailedAnswer | undefined
}

/** Longer than the 30 s for which core waits on a locked store, so that core's own error arrives first. */
const GIVE_UP_MS = 45_000

/** It reads many conversation logs, so no change waits for it. */
const SLOW: Name = 'bootstrap-preview'

/** A read is shared by the components that show it, and dropped with the last of them. */
export const cache = new QueryClient({
  // The harness is usually on this machine, so it answers while the browser is offline.
  defaultOptions: { queries: { staleTime: Infinity, gcTime: 0, networkMode: 'always' } },
})
// The default, a timer, would let a control stop being busy before it has its new value.
notifyManager.setScheduler(queueMicrotask)

/** A failure is cached as data, so that it stays on screen while the read is tried again. */
export function queryOf<N extends Name>(name: N, input: Input<N>, pollMs = 0): UseQueryOptions<Snapshot<N>> {
  return {
    queryKey: [name, input],
    async queryFn({ queryKey }) {
      const reply = await ask(name, input, AbortSignal.timeout(GIVE_UP_MS))
      if (reply.ok) return { data: reply }
      return { data: cache.getQueryData<Snapshot<N>>(queryKey)?.data, failure: reply }
    },
    refetchInterval: pollMs,
    placeholderData: keepPreviousData,
  }
}

/** Reads again all that is on screen. */
export async function refreshAll(): Promise<void> {
  // A first read that is under way would be reused, though it may be from before the change.
  await cache.cancelQueries({ predicate: ({ state }) => !state.data })
  void cache.refetchQueries({ queryKey: [SLOW] })
  await cache.refetchQueries({ predicate: ({ queryKey }) => queryKey[0] !== SLOW })
}

const successListeners = new Set<() => void>()

/** Calls `listener` whenever an action succeeds, since that may have removed the cause of an error on screen. */
export function onSuccess(listener: () => void): () => void {
  successListeners.add(listener)
  return () => void successListeners.delete(listener)
}

/** Runs an operation that writes or spends, and resolves once every query on screen has been refreshed. */
export async function change<N extends Name>(name: N, input: Input<N>): Promise<Reply<N>> {
  const reply = await ask(name, input)
  await refreshAll()
  return reply
}

export const POLL_MS = 10_000
/** For the moments in which core is expected to have news. */
export const EAGER_POLL_MS = 1500

export interface Read<N extends Name> extends Snapshot<N> {
  /** `data` belongs to the previous input. It is kept so that the page does not jump while the new data loads. */
  stale: boolean
  refresh: () => Promise<unknown>
}

/** Reads now and after every change; also every `pollMs`, while the page and the enclosing `Visible` can be seen. */
export function useQuery<N extends Name>(name: N, input: Input<N>, pollMs = 0): Read<N> {
  const options = queryOf(name, input, useContext(VisibleContext) ? pollMs : 0)
  const { data: snapshot, isPlaceholderData, refetch } = useCached(options, cache)
  const { data, failure } = snapshot ?? {}
  return {
    data,
    failure: isPlaceholderData ? undefined : failure,
    stale: isPlaceholderData || !data,
    refresh: () => refetch(),
  }
}

/** True for `ms` after each change of `mark`. */
export function useRecent(mark: string, ms: number): boolean {
  const [settled, setSettled] = useState<string>()
  useEffect(() => {
    const timer = setTimeout(() => setSettled(mark), ms)
    return () => clearTimeout(timer)
  }, [mark, ms])
  return settled !== mark
}

/** Calls `listener` when the mark goes from one known value to another. */
export function useOnChange(mark: string | undefined, listener: (previous: string) => unknown): void {
  const last = useRef(mark)
  useEffect(() => {
    if (last.current !== undefined && last.current !== mark) listener(last.current)
    last.current = mark
  }, [mark, listener])
}

interface Action<N extends Name> {
  /** Returns undefined on failure, and at once if a run is pending, so a double click acts once. */
  run: (input: Input<N>, onSucceeded?: (result: Success<N>) => void) => Promise<Success<N> | undefined>
  pending: boolean
  result?: Success<N>
  failure?: FailedAnswer
  reset: () => void
}

/** An operation that succeeded. */
export type Done = { [N in Name]: { name: N; input: Input<N>; result: Success<N> } }[Name]

/** Hears of every action that succeeds inside it, so that no control can forget to report its result. */
export const DoneContext = createContext<(done: Done) => void>(() => undefined)

export function useAction<N extends Name>(name: N): Action<N> {
  const [state, setState] = useState<Pick<Action<N>, 'pending' | 'result' | 'failure'>>({ pending: false })
  const running = useRef(false)
  /** The text that looked like a secret. Submitting it again is the user's yes. */
  const warnedOf = useRef<string>(undefined)
  const onDone = useContext(DoneContext)
  useEffect(() => state.failure && onSuccess(() => setState({ pending: running.current })), [state.failure])
  const run: Action<N>['run'] = async (input, onSucceeded) => {
    if (running.current) return undefined
    running.current = true
    setState({ pending: true })
    const { text } = input as { text?: string }
    const reply = await change(name, text && text === warnedOf.current ? { ...input, asTyped: true } : input)
    if (!reply.ok && reply.code === 'looks-secret') warnedOf.current = text
    running.current = false
    setState(reply.ok ? { pending: false, result: reply } : { pending: false, failure: reply })
    if (!reply.ok) return undefined
    for (const listener of successListeners) listener()
    onDone({ name, input, result: reply } as Done)
    onSucceeded?.(reply)
    return reply
  }
  return { ...state, run, reset: () => setState({ pending: running.current }) }
}

const PROGRESS_POLL_MS = 700

/**
 * The latest bootstrap or batch that `isWanted` accepts, whichever page or process started it. It is polled
 * quickly while it runs, and while `starting` says that this page has just asked for one.
 */
export function useBulkRun(isWanted: (run: BulkRun) => boolean, starting: boolean): BulkRun | undefined {
  const run = useQuery('bulk', {}).data?.runs.find(isWanted)
  const running = Boolean(run?.running)
  useQuery('bulk', {}, starting || running ? PROGRESS_POLL_MS : POLL_MS)
  // When it ends, the reports, the directives and the usage have changed.
  useEffect(() => (running ? () => void refreshAll() : undefined), [running])
  return starting && !running ? undefined : run
}
