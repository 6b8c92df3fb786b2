import type { Cell } from './columns.ts'
import type { Style } from './style.ts'
import { widthOf } from './text.ts'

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
