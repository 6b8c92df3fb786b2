import type { ReactNode } from 'react'

interface Props {
  title: string
  /** Controls on the title's line. */
  aside?: ReactNode
  children: ReactNode
}

export function Group({ title, aside, children }: Props): ReactNode {
  return (
    <div className="tc-stack tc-tight" role="group" aria-label={title}>
      <div className="tc-row">
        <h4 className="tc-grow">{title}</h4>
        {aside}
      </div>
      {children}
    </div>
  )
}
