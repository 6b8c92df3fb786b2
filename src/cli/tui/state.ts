import type { Success } from '../../core/operations/table.ts'
import type { Block } from '../render/blocks.ts'
import type { Editor } from './editor.ts'
import type { Tab, Work } from './page.ts'
import { placeIn } from './place.ts'
import type { Place } from './place.ts'

export type Dialog =
  | { kind: 'help'; scroll: number }
  | { kind: 'confirm'; question: string; run: Work }
  | { kind: 'ask'; question: string; editor: Editor; submit(text: string): ReturnType<Work>; error: string }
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

/** What Ink measured of the pane that the keys scroll. */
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
