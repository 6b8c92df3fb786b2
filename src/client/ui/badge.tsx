import type { ReactNode } from 'react'

export type Tone = 'plain' | 'info' | 'good' | 'warn' | 'bad'

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className="tc-badge" data-tone={tone}>
      {children}
    </span>
  )
}
