import type { Cli } from '../cli.ts'
import type { Key } from '../i18n/words.ts'
import type { Grid } from '../render/columns.ts'
import type { Screen } from '../render/screen.ts'

export type View = (screen: Screen) => string[]

/** Does the work, and answers what to tell the user. */
export type Work = () => Promise<string | void>

/** What a key leads to: work to do now, or a question first. */
export type Step =
  | { run: Work }
  | { confirm: string; run: Work }
  | { ask: string; initial: string; submit(text: string): ReturnType<Work> }

export interface Action {
  key: string
  label: Key
  /** Undefined while the action does not apply, which also keeps it out of the key bar. */
  step: Step | undefined
}

export interface Item {
  /** The selection follows this when the list changes. */
  id: string
  /** What a filter looks in, beside the cells. */
  words?: string
  title: string
  detail(): Promise<View> | View
  actions?: Action[]
}

export interface List {
  title: string
  /** A row for each item. */
  grid: Grid
  items: Item[]
  empty: string
  /** The least width of the terminal at which the detail stands beside the list. */
  besideFrom: number
}

/** A tab's content at one moment: a document, a list with the selected item's detail, or the one over the other. */
export interface Page {
  head?: { title: string; view: View }
  list?: List
  actions: Action[]
}

export interface Tab {
  name: Key
  load(cli: Cli): Promise<Page>
}
