import type { ReactNode } from 'react'

interface Props {
  label: string
  head: string[]
  /** The first cell of each names the row; the others are figures. */
  rows: ReactNode[][]
}

export function Table({ label, head, rows }: Props): ReactNode {
  return (
    <div className="tc-wide" tabIndex={0}>
      <table className="tc-table" aria-label={label}>
        <thead>
          <tr>{head.map((text, column) => (text ? <th key={column}>{text}</th> : <td key={column} />))}</tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{name}</th>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}
