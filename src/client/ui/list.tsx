import type { ReactNode } from 'react'

/** Rows with a rule between them, or `empty` when there is none. */
export function List({ empty, children }: { empty: string; children: ReactNode[] }): ReactNode {
  return children.length > 0 ? <ul className="tc-list">{children}</ul> : <p className="tc-hint">{empty}</p>
}
