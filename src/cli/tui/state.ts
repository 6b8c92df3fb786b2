import type { Success } from '../../core/operations/table.ts'
import type { Cli } from '../cli.ts'
import { asCommandError } from '../errors.ts'
import type { Block } from '../render/layout.ts'
import { red } from '../render/style.ts'
import type { Editor } from './editor.ts'
import type { Menu, Question, Tab } from './page.ts'
import { placeIn, selectedItem, withPage } from './place.ts'
import type { Place } from './place.ts'

export type Dialog =
  | { kind: 'help'; scroll: number }
  | { kind: 'confirm'; question: string; agree(state: State): Promise<State>; back: Dialog | undefined }
  | ({ kind: 'ask'; editor: Editor } & Question)
  | ({ kind: 'pick'; index: number } & Menu)
  | { kind: 'filter'; editor: Editor }

/** All that the dashboard shows. It is never changed in place. */
export interface State {
  /** The open tab. */
  readonly place: Place
  /** Every tab, as the user left it. */
  readonly places: readonly Place[]
  readonly dialog: Dialog | undefined
  /** The result of the last action, and any warnings. The next key clears it. */
  readonly notice: Block[]
  /** What the tab bar says of Tacit as a whole. */
  readonly summary: Success<'state'> | undefined
  readonly closed: boolean
}

/** The size of the pane that the keys scroll. */
export interface Viewport {
  rows: number
  maxScroll: number
}

export function initialState(first: Tab, ...others: Tab[]): State {
  const place = placeIn(first)
  const places = [place, ...others.map(placeIn)]
  return { place, places, dialog: undefined, notice: [], summary: undefined, closed: false }
}

export const withPlace = (state: State, place: Place): State => ({
  ...state,
  place,
  places: state.places.map((each) => (each.tab === place.tab ? place : each)),
})

export const errorBlock = ({ t }: Cli, error: unknown): Block => red(asCommandError(t, error).message)

export const withError = (cli: Cli, state: State, error: unknown): State => ({
  ...state,
  notice: [...state.notice, errorBlock(cli, error)],
})

/** A detail that cannot be read says why in its own pane, so that the selection can still move past it. */
export async function loadDetail(cli: Cli, state: State): Promise<State> {
  const { place } = state
  try {
    return withPlace(state, { ...place, detail: (await selectedItem(place)?.detail?.()) ?? [] })
  } catch (error) {
    return withPlace(state, { ...place, detail: [errorBlock(cli, error)] })
  }
}

/** Reads the open tab again. If that fails, the tab keeps what it had, and the notice gives the reason. */
export async function reload(cli: Cli, state: State, byUser = false): Promise<State> {
  const { place } = state
  let loaded = state
  try {
    const summary = await cli.ask('state', {})
    loaded = { ...state, summary }
    loaded = withPlace(loaded, withPage(place, await place.load(cli, place.choices, summary), byUser))
    return await loadDetail(cli, loaded)
  } catch (error) {
    return withError(cli, loaded, error)
  }
}
