import { oneLine } from '../../core/base/text/plain.ts'
import type { Style } from './style.ts'
import { widthOf } from './text.ts'

export type Cell = string | number | { text: string; style?: Style | undefined }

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
  total?: Cell[] | undefined
}

export interface Placed extends Column {
  index: number
  width: number
  /** The width that its longest text needs. */
  natural: number
}

export const textOf = (cell: Cell | undefined): string =>
  oneLine(typeof cell === 'object' ? cell.text : String(cell ?? ''))

export const styleOf = (cell: Cell | undefined): Style | undefined =>
  typeof cell === 'object' ? cell.style : undefined

const NARROWEST = 6

function naturalWidths({ columns, rows, total = [] }: Grid): number[] {
  return columns.map(({ title }, index) =>
    [...rows, total].reduce((most, row) => Math.max(most, widthOf(textOf(row[index]))), widthOf(title)),
  )
}

/** Which columns fit, and how wide each is. `gap` is the space or border after each one. */
export function placeColumns(grid: Grid, width: number, gap: number): Placed[] {
  const widths = naturalWidths(grid)
  let placed = grid.columns.map((column, index) => ({
    ...column,
    index,
    width: widths[index] ?? 0,
    natural: widths[index] ?? 0,
  }))
  const needed = (of: (column: Placed) => number): number =>
    placed.reduce((sum, column) => sum + of(column) + gap, 0)
  while (needed((column) => Math.min(column.width, column.min ?? Infinity)) > width) {
    const [first] = placed.filter(({ shed }) => shed).toSorted((a, b) => (b.shed ?? 0) - (a.shed ?? 0))
    if (!first) break
    placed = placed.filter((column) => column !== first)
  }
  for (const column of placed) if (column.min) column.width = Math.min(column.width, width)
  for (let over = needed((column) => column.width) - width; over > 0; over--) {
    const slack = ({ width: now, min = now }: Placed): number => Math.max(0, now - min)
    const [widest] = placed
      .filter((column) => column.min && column.width > NARROWEST)
      .toSorted((a, b) => slack(b) - slack(a) || b.width - a.width)
    if (!widest) break
    widest.width--
  }
  return placed
}

/** A label and its values, a paragraph each. A field with no value is left out. */
export type Field = [label: string, ...values: (Cell | false | undefined)[]]

/** `lead` stands before the first line, and the other lines are indented to match. */
export interface Paragraph {
  text: string | undefined
  style?: Style | undefined
  lead?: string
  leadStyle?: Style
}

/** Blocks with an empty line above them, and perhaps a title. */
export interface Section {
  title?: string
  blocks: Block[]
}

/** A part of a document, before layout. A command prints blocks with `Screen`, and the dashboard with Ink. */
export type Block = Paragraph | { fields: Field[] } | Section

export const filledFields = (fields: Field[]): { label: string; values: Cell[] }[] =>
  fields
    .map(([label, ...values]) => ({
      label,
      values: values.filter((value): value is Cell => Boolean(value) || value === 0),
    }))
    .filter(({ values }) => values.length > 0)

export function hasContent(block: Block): boolean {
  if ('blocks' in block) return block.blocks.some(hasContent)
  return 'fields' in block ? filledFields(block.fields).length > 0 : Boolean(block.text)
}

const LEAST_VALUE_WIDTH = 16

/** The width of the labels' column. Undefined if it would leave too little, so that values go under their labels. */
export function labelWidth(fields: { label: string }[], width: number): number | undefined {
  const needed = Math.max(0, ...fields.map(({ label }) => widthOf(label))) + 2
  return width - needed >= LEAST_VALUE_WIDTH ? needed : undefined
}
