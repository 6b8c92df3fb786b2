import { createContext, useContext } from 'react'
import type { Success } from '../../core/operations/table.ts'
import { POLL_MS, useQuery } from '../api/use-query.ts'

export type State = Success<'state'>

export const StateContext = createContext<State | undefined>(undefined)

/** What the page has read. It is polled for as long as some card that uses it can be seen. */
export function useTacitState(pollMs = POLL_MS): State {
  useQuery('state', {}, pollMs)
  const state = useContext(StateContext)
  if (!state) throw new Error('A card was rendered outside the settings page.')
  return state
}

/** A workspace's short name, or its path if it has none. */
export function labelOf({ workspaces }: State, path: string): string {
  return workspaces.find(({ cwd }) => cwd === path)?.label ?? path
}
