import { matchesSearch } from '../../core/operations/views/search.ts'
import type { Block, Cell } from '../render/layout.ts'
import { textOf } from '../render/screen.ts'
import type { Action, Choices, Item, Load, Page, Tab } from './page.ts'

/** A tab, and where the user is in it. Each function here returns a new one. */
export interface Place {
  readonly tab: Tab
  readonly load: Load
  /** The place from which this page was opened. */
  readonly under?: Place
  readonly choices: Choices
  readonly page: Page
  readonly filter: string
  /** The items that pass the filter. */
  readonly rows: { item: Item; cells: Cell[] }[]
  /** The selected row. */
  readonly index: number
  /** The ids of the rows that the user has ticked, to act on them together. */
  readonly ticked: readonly string[]
  readonly detail: Block[]
  /** The detail is open, so the keys scroll it and not the list. */
  readonly reading: boolean
  readonly scroll: number
}

export const placeIn = (tab: Tab): Place => ({
  tab,
  load: tab.load,
  choices: {},
  page: {},
  filter: '',
  rows: [],
  index: 0,
  ticked: [],
  detail: [],
  reading: false,
  scroll: 0,
})

export const selectedItem = ({ rows, index }: Place): Item | undefined => rows[index]?.item

/** The keys that apply now, the rare ones last. */
export function actionsOf(place: Place): Action[] {
  const { page, ticked } = place
  const own = [...(page.actions ?? []), ...(selectedItem(place)?.actions ?? [])]
  const all = ticked.length > 0 ? (page.together?.(new Set(ticked)) ?? []) : own
  return all.filter(({ step }) => step).toSorted((a, b) => Number(a.rare ?? 0) - Number(b.rare ?? 0))
}

function rowsOf({ list }: Page, filter: string): Place['rows'] {
  const rows = list?.items.map((item, index) => ({ item, cells: list.rows[index] ?? [] })) ?? []
  if (!filter) return rows
  return rows.filter(({ item, cells }) =>
    matchesSearch({ id: item.id, text: [item.words, ...cells.map(textOf)].join(' ') }, filter),
  )
}

/** Selects the row nearest to `wanted`. Another item's detail starts at its top. */
export function select(place: Place, wanted: number, rows = place.rows): Place {
  const index = Math.max(0, Math.min(wanted, rows.length - 1))
  const isSame = rows[index]?.item.id === selectedItem(place)?.id
  return {
    ...place,
    rows,
    index,
    scroll: isSame ? place.scroll : 0,
    reading: place.reading && rows.length > 0,
  }
}

/** Keeps the selected item. If it has gone, selects the one that took its row. */
function keepSelection(place: Place, rows: Place['rows']): Place {
  const id = selectedItem(place)?.id
  const found = rows.findIndex(({ item }) => item.id === id)
  return select(place, found >= 0 ? found : place.index, rows)
}

export function withFilter(place: Place, filter: string): Place {
  const rows = rowsOf(place.page, filter)
  return { ...(filter ? select(place, 0, rows) : keepSelection(place, rows)), filter }
}

/** After the user's own change, the item that it made is selected. */
export function withPage(place: Place, page: Page, byUser: boolean): Place {
  const rows = rowsOf(page, place.filter)
  const known = new Set(place.page.list?.items.map(({ id }) => id))
  const ticked = byUser ? [] : place.ticked.filter((id) => page.list?.items.some((item) => item.id === id))
  const made = byUser ? rows.findIndex(({ item }) => !known.has(item.id)) : -1
  return { ...(made >= 0 ? select(place, made, rows) : keepSelection(place, rows)), page, ticked }
}

/** Ticks the rows, or unticks them if all are ticked. */
export function withTicks(place: Place, rows: Place['rows']): Place {
  const ids = new Set(rows.map(({ item }) => item.id))
  const others = place.ticked.filter((id) => !ids.has(id))
  return { ...place, ticked: others.length + ids.size === place.ticked.length ? others : [...others, ...ids] }
}
