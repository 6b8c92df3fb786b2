import type { ReactNode } from 'react'

export function Tile({
  name,
  value,
  children,
}: {
  name: string
  value: string
  children?: ReactNode
}): ReactNode {
  return (
    <div className="tc-tile tc-inset" role="group" aria-label={name}>
      <span className="tc-hint">{name}</span>
      <strong>{value}</strong>
      {children}
    </div>
  )
}
