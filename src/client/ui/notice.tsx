import type { ReactNode } from 'react'
import type { Explained } from '../../core/operations/views/sentences.ts'
import { explain } from '../words/phrases.ts'
import { useT } from '../words/use-t.ts'
import type { Tone } from './badge.tsx'
import { Icon } from './icon.tsx'

export function Notice({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <div className="tc-notice" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      {children}
    </div>
  )
}

/** Says what went wrong and what to do. Renders nothing if there is no failure. */
export function Failed({ failure, children }: { failure?: Explained; children?: ReactNode }): ReactNode {
  const t = useT()
  if (!failure) return null
  return (
    <Notice tone="bad">
      <span className="tc-grow">{explain(t, failure)}</span>
      {children}
    </Notice>
  )
}

export function Waiting({ children }: { children: string }): ReactNode {
  return (
    <p className="tc-row tc-hint" role="status">
      <Icon name="spinner" />
      {children}
    </p>
  )
}
