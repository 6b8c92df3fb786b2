import { useContext, useEffect, useState, useSyncExternalStore } from 'react'
import type { Input, Name } from '../../core/operations/table.ts'
import { VisibleContext } from '../ui/visible.tsx'
import { Query } from './query.ts'
import type { Snapshot } from './query.ts'

export const POLL_MS = 10_000

export interface Read<N extends Name> extends Snapshot<N> {
  /** `data` belongs to the previous input. It is kept so that the page does not jump while the new data loads. */
  stale: boolean
  refresh: () => Promise<void>
}

/** Reads now and after every change; also every `pollMs`, but only while the enclosing `Visible` is in view. */
export function useQuery<N extends Name>(name: N, input: Input<N>, pollMs = 0): Read<N> {
  const query = Query.of(name, input)
  const { data, failure } = useSyncExternalStore(query.subscribe, () => query.snapshot)
  const [last, setLast] = useState(data)
  if (data && data !== last) setLast(data)
  const visible = useContext(VisibleContext)
  useEffect(() => (visible && pollMs > 0 ? query.poll(pollMs) : undefined), [query, visible, pollMs])
  return { data: data ?? (failure ? undefined : last), failure, stale: !data, refresh: query.refresh }
}
