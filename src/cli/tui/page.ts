// What a tab gives the dashboard. A tab only describes its content and its keys. The components draw it, and
// `input.ts` runs its actions.

import type { Success } from '../../core/operations/table.ts'
import type { Breakdown, Range } from '../../core/records/usage/kinds.ts'
import type { Cli } from '../cli.ts'
import type { Key } from '../i18n/words.ts'
import type { Block, Grid } from '../render/layout.ts'

/** What the user has chosen to see on a tab. */
export interface Choices {
  range?: Range
  by?: Breakdown | 'runs'
  page?: number
  /** A workspace's path, or '' for the global scope. */
  scope?: string | undefined
  /** The history of changes, in place of the directives. */
  history?: boolean
  /** The steering of a new conversation, in place of the directives. */
  steering?: boolean
  /** The conversation whose turns are shown, in place of the conversations. */
  session?: string | undefined
}

/** Does the work. Returns what to tell the user, or a further step, such as a question. */
export type Work = () => Promise<Block[] | string | Step>

/** What a key leads to. */
export type Step =
  | { run: Work }
  | { confirm: string; run: Work }
  | { ask: string; initial: string; submit(text: string): ReturnType<Work> }
  | { pick: string; options: Option[] }
  | { choose: Choices }

/** One entry of a menu. */
export interface Option {
  label: string
  step: Step
}

export interface Action {
  key: string
  label: Key
  /** It comes last in the key bar. */
  rare?: true
  /** Undefined while the action does not apply, which also hides it from the key bar. */
  step: Step | undefined
}

export interface Item {
  /** The selection stays on this id when the list changes. */
  id: string
  /** Text that the filter searches, beside the row's cells. */
  words?: string
  title: string
  detail(): Promise<Block[]> | Block[]
  actions?: Action[]
}

export interface List {
  title: string
  /** A row for each item. */
  grid: Grid
  items: Item[]
  empty: string
  /** The keys that act on several items. Without it, only one can be selected. */
  together?(ids: string[]): Action[]
  /** From this terminal width on, the selected item's detail stands beside the list. */
  besideFrom: number
  /** In a narrower terminal, show the detail under the list. Otherwise it shows only when it is opened. */
  detailBelow?: true
}

/** A tab's content at one moment: a document, a list, or a short document above a list. */
export interface Page {
  head?: { title: string; blocks(width: number): Block[] }
  list?: List
  actions: Action[]
}

export interface Tab {
  name: Key
  /** A number for the tab bar to show after the name, unless it is zero. */
  count?: (state: Success<'state'>) => number
  load(cli: Cli, choices: Choices): Promise<Page>
}

/** The value that follows `now`, or the first one after the last. */
export const after = <Value>(values: readonly Value[], now: Value): Value =>
  values[(values.indexOf(now) + 1) % values.length] as Value
