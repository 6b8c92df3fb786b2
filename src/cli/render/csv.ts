import { stringify } from 'csv-stringify/sync'
import { plain } from '../../core/base/text/plain.ts'
import type { Csv } from '../cli.ts'

const TIME_COLUMN = /^(?:at|time)$|At$/

const isoTime = (time: number): string => (time > 0 ? (new Date(time).toJSON() ?? '') : '')

/** A spreadsheet runs a cell that begins like a formula, so such text gets a leading quote. */
export const toCsv = ({ columns, rows }: Csv): string =>
  stringify([...rows], {
    header: true,
    columns,
    escape_formulas: true,
    cast: {
      string: (text) => plain(text).trim(),
      boolean: String,
      number: (value, { column }) => (TIME_COLUMN.test(String(column)) ? isoTime(value) : String(value)),
    },
  })
