// What a tab gives the dashboard. A tab only describes its content and its keys. `panes.tsx` draws it, and
// `input.ts` runs its actions.

import type { Success } from '../../core/operations/table.ts'
import type { Breakdown, Range } from '../../core/records/usage/kinds.ts'
import type { Cli, Command, Result } from '../cli.ts'
import type { Key } from '../i18n/words.ts'
import { gridOf } from '../render/layout.ts'
import type { Block, Columns, Grid } from '../render/layout.ts'

/** What the user has chosen to see on a tab. */
export interface Choices {
  range?: Range
  by?: Breakdown | 'runs'
  page?: number
  /** A workspace's path, or '' for the global scope. */
  scope?: string | undefined
}

/** It must ask with `cli.confirm` before it changes anything, because it runs again from its start after a yes. */
export type Work = () => Promise<Pick<Result, 'text'>>

/** A key that does what a command does. */
export const perform =
  (cli: Cli, command: Command, ...args: string[]): Work =>
  async () =>
    (await command(cli, args, {})) as Result

export interface Question {
  ask: string
  initial?: string
  submit(text: string): ReturnType<Work>
}

export interface Menu {
  pick: string
  options: { label: string; step: Step }[]
}

/** What a key leads to. `open` shows another page in the tab, until Esc. */
export type Step = Work | Question | Menu | { choose: Choices } | { open: Load }

export interface Action {
  key: string
  label: Key
  /** It comes last in the key bar. */
  rare?: boolean
  /** Absent while the action does not apply, which also hides it from the key bar. */
  step: Step | false | undefined
}

export interface Item {
  /** The selection stays on this id when the list changes. */
  id: string
  /** Text that the filter searches, beside the row's cells and the id. */
  words?: string
  title?: string
  detail?: () => Promise<Block[]> | Block[]
  actions?: Action[]
}

export interface List extends Grid {
  title: string
  /** One for each row. */
  items: Item[]
}

export const listOf = <Row>(
  { title, empty }: { title: string; empty?: string },
  rows: readonly Row[],
  columns: Columns<Row>,
  itemOf: (row: Row) => Item,
): List => ({ ...gridOf(rows, columns, empty), title, items: rows.map(itemOf) })

/** A tab's content at one moment: a document, a list, or a short document above a list. */
export interface Page {
  head?: { title: string; blocks(width: number): Block[] }
  list?: List
  actions?: Action[]
  /** The keys that act on several items. Without it, only one can be selected. */
  together?(ids: ReadonlySet<string>): Action[]
}

export type Load = (cli: Cli, choices: Choices, state: Success<'state'>) => Promise<Page>

export interface Tab {
  name: Key
  /** A number for the tab bar to show after the name, unless it is zero. */
  count?: (state: Success<'state'>) => number
  load: Load
}

/** The value that follows `now`, or the first one after the last. */
export const after = <Value>(values: readonly Value[], now: Value): Value =>
  values[(values.indexOf(now) + 1) % values.length] as Value
