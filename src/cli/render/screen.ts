import Table from 'cli-table3'
import { plain } from '../../core/base/text/plain.ts'
import type { T } from '../i18n/words.ts'
import { filledFields, hasContent, labelWidth, placeColumns, styleOf, textOf } from './layout.ts'
import type { Block, Cell, Field, Grid } from './layout.ts'
import { painter } from './style.ts'
import type { Paint, Style } from './style.ts'
import { pad, shorten, widthOf, wrap } from './text.ts'

/** A column of text that is narrowed below this is too hard to read. */
const READABLE = 9

/**
 * Undefined if the table cannot fit the width. Cells are wrapped here, because cli-table3's own wrapping drops
 * Chinese text and its truncation cuts numbers.
 */
function drawTable(grid: Grid, width: number, paint: Paint): string[] | undefined {
  const placed = placeColumns(grid, width - 1, 3)
  const needed = placed.reduce((sum, column) => sum + column.width + 3, 1)
  if (
    needed > width ||
    placed.some(({ width: room, natural, min = 0 }) => room < Math.min(natural, min, READABLE))
  )
    return undefined
  const cells = (row: Cell[], style?: Style): string[] =>
    placed.map(({ index, width: room, cut }) => {
      const text = textOf(row[index])
      return (cut ? [shorten(text, room)] : wrap(text, room))
        .map((line) => paint(line, style ?? styleOf(row[index])))
        .join('\n')
    })
  const table = new Table({
    head: cells(
      grid.columns.map(({ title }) => title),
      'bold',
    ),
    colAligns: placed.map(({ right }) => (right ? 'right' : 'left')),
    style: { head: [], border: [], compact: true },
    chars: { 'top-left': '╭', 'top-right': '╮', 'bottom-left': '╰', 'bottom-right': '╯' },
  })
  table.push(...grid.rows.map((row) => cells(row)), ...(grid.total ? [cells(grid.total, 'bold')] : []))
  const lines = table.toString().split('\n')
  const rule = lines.find((line) => line.startsWith('├'))
  return grid.total && rule ? lines.toSpliced(-2, 0, rule) : lines
}

/** Lays a command's output out as lines that fit a width. It takes escapes and control characters out of all text. */
export class Screen {
  readonly t: T
  readonly width: number
  readonly paint: Paint

  constructor(t: T, width: number, paint: Paint) {
    this.t = t
    this.width = width
    this.paint = paint
  }

  text(text: string, style?: Style): string[] {
    return wrap(plain(text), this.width).map((line) => this.paint(line, style))
  }

  /** With `lead` before the first line, and the others lined up under it. */
  item(lead: string, text: string, style?: Style, leadStyle?: Style): string[] {
    const indent = widthOf(lead)
    return wrap(plain(text), this.width - indent).map((line, index) =>
      ((index === 0 ? this.paint(lead, leadStyle) : ' '.repeat(indent)) + this.paint(line, style)).trimEnd(),
    )
  }

  /** Returns nothing if `lines` is empty. */
  section(title: string, lines: string[]): string[] {
    return lines.length > 0 ? ['', ...this.text(title, 'bold'), ...lines] : []
  }

  fields(fields: Field[]): string[] {
    const filled = filledFields(fields)
    const width = labelWidth(filled, this.width)
    return filled.flatMap(({ label, values }) => [
      ...(width ? [] : this.text(label, 'dim')),
      ...values.flatMap((value, index) =>
        this.item(
          width ? pad(index === 0 ? label : '', width) : '  ',
          typeof value === 'object' ? value.text : String(value),
          styleOf(value),
          'dim',
        ),
      ),
    ])
  }

  blocks(blocks: Block[]): string[] {
    return blocks.filter(hasContent).flatMap((block, index) => {
      if ('fields' in block) return this.fields(block.fields)
      if ('text' in block) return this.item(block.lead ?? '', block.text ?? '', block.style, block.leadStyle)
      const title = block.title ? this.text(block.title, 'bold') : []
      return [...(index > 0 ? [''] : []), ...title, ...this.blocks(block.blocks)]
    })
  }

  /** In a terminal too narrow for the table, each row is printed as fields under its first cell. */
  table(grid: Grid): string[] {
    const { columns, rows, total } = grid
    const asFields = (row: Grid['rows'][number]): Block => ({
      title: [row === total ? '' : columns[0]?.title, textOf(row[0])].filter(Boolean).join(' '),
      blocks: [
        {
          fields: columns.flatMap(({ title }, index): Field[] =>
            index > 0 && title && textOf(row[index]) ? [[title, row[index]]] : [],
          ),
        },
      ],
    })
    return (
      drawTable(grid, this.width, this.paint) ??
      this.blocks([...rows, ...(total ? [total] : [])].map(asFields))
    )
  }
}

const [NARROWEST, PIPED] = [40, 100]

export function terminalScreen(t: T): Screen {
  const width = Number.parseInt(process.env['COLUMNS'] ?? '') || process.stdout.columns || PIPED
  return new Screen(t, Math.max(NARROWEST, width), painter(process.stdout))
}
