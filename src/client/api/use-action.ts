import { useRef, useState } from 'react'
import type { Input, Name, Success } from '../../core/operations/table.ts'
import type { Refusal } from './ask.ts'
import { change } from './change.ts'

export interface Action<N extends Name> {
  /** Returns undefined on failure, and at once if a run is pending, so a double click acts once. */
  run: (input: Input<N>) => Promise<Success<N> | undefined>
  pending: boolean
  result?: Success<N>
  failure?: Refusal
  reset: () => void
}

export function useAction<N extends Name>(name: N): Action<N> {
  const [state, setState] = useState<Pick<Action<N>, 'pending' | 'result' | 'failure'>>({ pending: false })
  const running = useRef(false)
  const run: Action<N>['run'] = async (input) => {
    if (running.current) return undefined
    running.current = true
    setState({ pending: true })
    const reply = await change(name, input)
    running.current = false
    setState(reply.ok ? { pending: false, result: reply } : { pending: false, failure: reply })
    return reply.ok ? reply : undefined
  }
  return { ...state, run, reset: () => setState({ pending: running.current }) }
}
