import Table from 'cli-table3'
import { oneLine, plain } from '../../core/base/text/plain.ts'
import type { Block, Cell, Column, Field, Grid, Paragraph } from './layout.ts'
import { bold, dim, painter } from './style.ts'
import type { Paint, Style, Styled } from './style.ts'
import { pad, shorten, widthOf, wrap } from './text.ts'

export const styledCell = (cell: Cell | undefined): Styled =>
  typeof cell === 'object' ? cell : { text: String(cell ?? '') }

export const textOf = (cell: Cell | undefined): string => oneLine(styledCell(cell).text ?? '')

interface Placed extends Column {
  index: number
  width: number
  /** The width that its longest text needs. */
  natural: number
}

const NARROWEST_COLUMN = 6

/** Which columns fit, and how wide each is. `gap` is the space or border after each one. */
export function placeColumns({ columns, rows }: Grid, width: number, gap: number): Placed[] {
  let placed = columns.map((column, index) => {
    const natural = rows.reduce(
      (most, row) => Math.max(most, widthOf(textOf(row[index]))),
      widthOf(column.title),
    )
    return { ...column, index, width: natural, natural }
  })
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
      .filter((column) => column.min && column.width > NARROWEST_COLUMN)
      .toSorted((a, b) => slack(b) - slack(a) || b.width - a.width)
    if (!widest) break
    widest.width--
  }
  return placed
}

/** A column of text that is narrowed below this is too hard to read. */
const READABLE = 9
const LEAST_VALUE_WIDTH = 16

/** Lays blocks out as lines that fit a width. It takes escapes and control characters out of all text. */
export class Screen {
  readonly width: number
  readonly paint: Paint

  constructor(width: number, paint: Paint) {
    this.width = width
    this.paint = paint
  }

  lines(blocks: Block[]): string[] {
    const lines: string[] = []
    for (const block of blocks) {
      const own = this.#block(block)
      if (lines.length > 0 && own.length > 0 && block instanceof Object && 'blocks' in block) lines.push('')
      for (const line of own) lines.push(line)
    }
    return lines
  }

  #block(block: Block): string[] {
    if (!block) return []
    if (typeof block === 'string') return this.#paragraph({ text: block })
    if ('verbatim' in block) return block.verbatim ? [plain(block.verbatim)] : []
    if ('fields' in block) return this.#fields(block.fields)
    if ('columns' in block) return block.rows.length > 0 ? this.#table(block) : this.#block(block.empty)
    if (!('blocks' in block)) return this.#paragraph(block)
    const content = this.lines(block.blocks)
    return content.length > 0 ? [...this.#paragraph(bold(block.title)), ...content] : []
  }

  #paragraph({ text, style, lead = '', leadStyle }: Paragraph): string[] {
    const indent = widthOf(lead)
    return (text ? wrap(plain(text), this.width - indent) : []).map((line, index) =>
      ((index === 0 ? this.paint(lead, leadStyle) : ' '.repeat(indent)) + this.paint(line, style)).trimEnd(),
    )
  }

  /** If the labels would leave too little room, the values go under them. */
  #fields(fields: Field[]): string[] {
    const filled = fields
      .map(([label, ...values]) => ({
        label,
        values: values.filter((value) => value !== false).filter(textOf),
      }))
      .filter(({ values }) => values.length > 0)
    const width = Math.max(0, ...filled.map(({ label }) => widthOf(label))) + 2
    const isBeside = this.width - width >= LEAST_VALUE_WIDTH
    return filled.flatMap(({ label, values }) =>
      this.lines([
        !isBeside && dim(label),
        ...values.map((value, index): Block => {
          const lead = isBeside ? pad(index === 0 ? label : '', width) : '  '
          return { ...styledCell(value), lead, leadStyle: 'dim' }
        }),
      ]),
    )
  }

  /** Cells are wrapped here, because cli-table3's own wrapping drops Chinese text and its truncation cuts numbers. */
  #table(grid: Grid): string[] {
    const { columns, rows, hasTotal } = grid
    const placed = placeColumns(grid, this.width - 1, 3)
    const needed = placed.reduce((sum, column) => sum + column.width + 3, 1)
    const isCramped = placed.some(({ width, natural, min = 0 }) => width < Math.min(natural, min, READABLE))
    if (needed > this.width || isCramped) return this.#rowsAsFields(grid)
    const cells = (row: Cell[], style?: Style): string[] =>
      placed.map(({ index, width, cut, right }) =>
        (cut ? [shorten(textOf(row[index]), width)] : wrap(textOf(row[index]), width))
          .map((line) => this.paint(pad(line, width, right), style ?? styledCell(row[index]).style))
          .join('\n'),
      )
    const titles = columns.map(({ title }) => title)
    const table = new Table({
      head: cells(titles, 'bold'),
      style: { head: [], border: [], compact: true },
      chars: { 'top-left': '╭', 'top-right': '╮', 'bottom-left': '╰', 'bottom-right': '╯' },
    })
    table.push(...rows.map((row) => cells(row, hasTotal && row === rows.at(-1) ? 'bold' : undefined)))
    const lines = table.toString().split('\n')
    const rule = lines.find((line) => line.startsWith('├'))
    return hasTotal && rule ? lines.toSpliced(-2, 0, rule) : lines
  }

  /** In a terminal too narrow for the table, each row is printed as fields under its first cell. */
  #rowsAsFields({ columns: [first, ...others], rows, hasTotal }: Grid): string[] {
    return this.lines(
      rows.map((row) => ({
        title: `${hasTotal && row === rows.at(-1) ? '' : first?.title} ${textOf(row[0])}`.trim(),
        blocks: [{ fields: others.map(({ title }, index): Field => [title, title && row[index + 1]]) }],
      })),
    )
  }
}

const [NARROWEST, PIPED] = [40, 100]

export function terminalScreen(): Screen {
  const width = Number.parseInt(process.env['COLUMNS'] ?? '') || process.stdout.columns || PIPED
  return new Screen(Math.max(NARROWEST, width), painter(process.stdout))
}

/** Each line ends with a line break. */
export const render = (blocks: Block[]): string =>
  terminalScreen()
    .lines(blocks)
    .map((line) => `${line}\n`)
    .join('')
