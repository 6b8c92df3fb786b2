import Table from 'cli-table3'
import { placeColumns, styleOf, textOf } from './columns.ts'
import type { Cell, Grid } from './columns.ts'
import type { Paint, Style } from './style.ts'
import { shorten, wrap } from './text.ts'

/** A column of text that is narrowed below this is too hard to read. */
const READABLE = 9

/**
 * Undefined if the table cannot fit the width. Cells are wrapped here, because cli-table3's own wrapping drops
 * Chinese text and its truncation cuts numbers.
 */
export function drawTable(grid: Grid, width: number, paint: Paint): string[] | undefined {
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
