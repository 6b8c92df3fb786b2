import type { ReactNode } from 'react'
import type { Tone } from '../../core/operations/views/parts.ts'

export type { Tone }

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className="tc-badge" data-tone={tone}>
      {children}
    </span>
  )
}
