// A document before layout. A command prints it, and the dashboard shows it in a pane.
import type { Style, Styled } from './style.ts'

export type Cell = string | number | Styled

export interface Column {
  title: string
  right?: boolean
  /** It may be narrowed to this width. A column without `min`, such as a number's, is shown whole or not at all. */
  min?: number
  /** When it is narrowed, its text is shortened and not wrapped. */
  cut?: boolean
  /** When the dashboard shortens its text, the middle goes, because both ends tell one value from another. */
  keepsEnds?: boolean
  /** While the table is too wide, the column with the highest `shed` is dropped. One without it always stays. */
  shed?: number
}

export interface Grid {
  columns: Column[]
  rows: Cell[][]
  /** The last row is the total of the others. */
  hasTotal?: boolean
  /** Said in place of a table with no rows. */
  empty?: string | undefined
}

export type Columns<Row> = (Column & { cell(row: Row): Cell })[]

export const gridOf = <Row>(rows: readonly Row[], columns: Columns<Row>, empty?: string): Grid => ({
  columns,
  rows: rows.map((row) => columns.map((column) => column.cell(row))),
  empty,
})

/** A label and its values, a paragraph each. A field with no value is left out. */
export type Field = [label: string, ...values: (Cell | false | undefined)[]]

/** `lead` stands before the first line, and the other lines are indented to match. */
export interface Paragraph extends Styled {
  lead?: string
  leadStyle?: Style
}

/** Blocks with an empty line above them, and perhaps a title. With no content, it is left out. */
export interface Section {
  title?: string
  blocks: Block[]
}

/** `verbatim` is never wrapped, so that it can be copied or piped on. */
export type Block =
  string | false | null | undefined | Paragraph | Section | Grid | { fields: Field[] } | { verbatim: string }

export const section = (...blocks: Block[]): Section => ({ blocks })

export const bullet = (text: string, style?: Style): Paragraph => ({ lead: '• ', text, style })

export const indented = (text: string | undefined, style?: Style): Paragraph => ({ lead: '  ', text, style })
