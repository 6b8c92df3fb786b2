import { plain } from '../../core/base/text/plain.ts'
import type { T } from '../i18n/words.ts'
import { styleOf } from './columns.ts'
import type { Cell, Grid } from './columns.ts'
import { painter } from './style.ts'
import type { Paint, Style } from './style.ts'
import { drawTable } from './table.ts'
import { pad, widthOf, wrap } from './text.ts'

/** A label and its values, a paragraph each. One with no value is left out. */
export type Field = [label: string, ...values: (Cell | false | undefined)[]]

/** Makes lines that fit a width. Text reaches a terminal only through here, and leaves any escapes behind. */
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

  /** Nothing, if there are no lines under it. */
  section(title: string, lines: string[]): string[] {
    return lines.length > 0 ? ['', ...this.text(title, 'bold'), ...lines] : []
  }

  fields(fields: Field[]): string[] {
    const shown = fields
      .map(([label, ...values]) => ({
        label,
        values: values.filter((value): value is Cell => Boolean(value) || value === 0),
      }))
      .filter(({ values }) => values.length > 0)
    const width = Math.max(0, ...shown.map(({ label }) => widthOf(label))) + 2
    return shown.flatMap(({ label, values }) =>
      values.flatMap((value, index) =>
        this.item(
          pad(index === 0 ? label : '', width),
          typeof value === 'object' ? value.text : String(value),
          styleOf(value),
          'dim',
        ),
      ),
    )
  }

  table(grid: Grid): string[] {
    return drawTable(grid, this.width, this.paint)
  }
}

const [NARROWEST, PIPED] = [40, 100]

export function terminalScreen(t: T): Screen {
  const width = Number.parseInt(process.env['COLUMNS'] ?? '') || process.stdout.columns || PIPED
  return new Screen(t, Math.max(NARROWEST, width), painter(process.stdout))
}
