// Cells under a heading such as "password", in CSV, TSV and Markdown tables.
import type { Span } from './finder.ts'
import { strengthOf } from './labels.ts'
import { isTrivial, looksGenerated, mayBePassword } from './values.ts'

const HINT = /pass|pwd|secret|token|key|cred|密[码碼钥]/i
/** A line, which may end in an escaped line break. A longer one is no table's. */
const LINE = /(?:[^\r\n\\]|\\(?![rn])){1,1000}/g

interface Cell {
  start: number
  text: string
}

interface Heading {
  delimiter: string
  width: number
  secretColumns: number[]
}

function cellsOf(line: string, delimiter: string): Cell[] {
  const cells: Cell[] = []
  const pattern = new RegExp(`(?<=^|[${delimiter}])(?: *"[^"]*"|[^${delimiter}]*)`, 'g')
  for (const { 0: raw, index } of line.matchAll(pattern)) {
    const text = raw.trim().replace(/^\\?["`]|\\?["`][}\]]*$/g, '')
    cells.push({ start: index + raw.indexOf(text), text })
  }
  return cells
}

function headingOf(line: string): Heading | undefined {
  const delimiter = ['\t', '|', ',', ';'].find((each) => line.includes(each))
  if (!delimiter || !HINT.test(line)) return undefined
  const cells = cellsOf(line, delimiter)
  if (
    cells.filter(({ text }) => text).length < 2 ||
    cells.slice(1).some(({ text }) => /[=:({]|.{40}/.test(text))
  )
    return undefined
  const secretColumns = cells.flatMap(({ text }, column) =>
    ['password', 'token'].includes(strengthOf(text)) ? [column] : [],
  )
  return secretColumns.length > 0 ? { delimiter, width: cells.length, secretColumns } : undefined
}

export function* findInTables(text: string): Generator<Span> {
  if (!/\n|\\n/.test(text) || !HINT.test(text)) return
  let heading: Heading | undefined
  for (const { 0: match, index } of text.matchAll(LINE)) {
    // The search resumes at the letter of an escaped line break.
    const skipped = text[index - 1] === '\\' ? 1 : 0
    const line = match.slice(skipped)
    if (!line) continue
    const cells = heading ? cellsOf(line, heading.delimiter) : []
    if (cells.length !== heading?.width) {
      heading = headingOf(line)
      continue
    }
    for (const { start, text: value } of heading.secretColumns.flatMap((column) => cells[column] ?? [])) {
      if (/[^!-~]/.test(value) || isTrivial(value) || !(mayBePassword(value) || looksGenerated(value)))
        continue
      const from = index + skipped + start
      yield { start: from, end: from + value.length, kind: 'secret' }
    }
  }
}
