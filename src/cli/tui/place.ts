import { textOf } from '../render/columns.ts'
import type { Cell } from '../render/columns.ts'
import type { Action, Item, Page, Tab, View } from './page.ts'

/** A tab, with where the user is in it. It outlives each reload of the page. */
export class Place {
  readonly tab: Tab
  page: Page = { actions: [] }
  detail: View = () => []
  filter = ''
  /** The keys scroll the detail, and not the list. */
  reading = false
  scroll = 0
  /** The list's first row on the screen. */
  top = 0
  #id: string | undefined
  #index = 0

  constructor(tab: Tab) {
    this.tab = tab
  }

  get shown(): { item: Item; cells: Cell[] }[] {
    const { items = [], grid } = this.page.list ?? {}
    const wanted = this.filter.toLowerCase().split(' ')
    return items
      .map((item, index) => ({ item, cells: grid?.rows[index] ?? [] }))
      .filter(({ item, cells }) => {
        const text = this.filter && [item.words, ...cells.map(textOf)].join(' ').toLowerCase()
        return wanted.every((word) => text.includes(word))
      })
  }

  /** When the selected item goes, the one that took its row is selected. */
  get index(): number {
    const { shown } = this
    const found = shown.findIndex(({ item }) => item.id === this.#id)
    return found >= 0 ? found : Math.max(0, Math.min(this.#index, shown.length - 1))
  }

  get item(): Item | undefined {
    return this.shown[this.index]?.item
  }

  /** In the key bar's order, which puts the rare ones, on capital letters, last. */
  get actions(): Action[] {
    const isRare = ({ key }: Action): number => Number(/[A-Z]/.test(key))
    return [...this.page.actions, ...(this.item?.actions ?? [])].toSorted((a, b) => isRare(a) - isRare(b))
  }

  get scrolls(): boolean {
    return this.reading || !this.page.list
  }

  select(index: number): void {
    const { shown } = this
    this.#index = Math.max(0, Math.min(index, shown.length - 1))
    const id = shown[this.#index]?.item.id
    if (id !== this.#id) this.scroll = 0
    if (id === undefined) this.reading = false
    this.#id = id
  }

  /** An item that the user has just made is selected, and another list starts at its top. */
  show(page: Page, byUser: boolean): void {
    const known = new Set(this.page.list?.items.map(({ id }) => id))
    const sameList = this.page.list?.title === page.list?.title
    this.page = page
    if (!page.list) return
    const fresh = this.shown.flatMap(({ item }, index) => (known.has(item.id) ? [] : [index]))
    if (!byUser || (sameList && fresh.length === 0)) this.select(this.index)
    else this.select(fresh.length === 1 && sameList ? (fresh[0] ?? 0) : 0)
  }
}
