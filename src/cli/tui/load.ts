import { asFailure } from '../../core/base/failure.ts'
import type { Cli } from '../cli.ts'
import { Refusal, explain } from '../refusal.ts'
import { selectedItem, withPage } from './place.ts'
import { withPlace } from './state.ts'
import type { State } from './state.ts'

export function explainError({ t }: Cli, error: unknown): string {
  const { code, message } = asFailure(error)
  return error instanceof Refusal ? message : explain(t, { code, detail: message })
}

export const withError = (cli: Cli, state: State, error: unknown): State => ({
  ...state,
  notice: [...state.notice, { text: explainError(cli, error), style: 'red' }],
})

/** A detail that cannot be read says why in its own pane, so that the selection can still move past it. */
export async function loadDetail(cli: Cli, state: State): Promise<State> {
  const { place } = state
  try {
    return withPlace(state, { ...place, detail: (await selectedItem(place)?.detail()) ?? [] })
  } catch (error) {
    return withPlace(state, { ...place, detail: [{ text: explainError(cli, error), style: 'red' }] })
  }
}

/** Reads the open tab again. If that fails, the tab keeps what it had, and the notice gives the reason. */
export async function reload(cli: Cli, state: State, byUser = false): Promise<State> {
  const { place } = state
  let loaded = state
  try {
    loaded = { ...state, summary: await cli.ask('state', {}) }
    loaded = withPlace(loaded, withPage(place, await place.tab.load(cli, place.choices), byUser))
    return await loadDetail(cli, loaded)
  } catch (error) {
    return withError(cli, loaded, error)
  }
}
