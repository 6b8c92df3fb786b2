import { useState } from 'react'
import type { ReactNode } from 'react'
import { Icon } from './icon.tsx'

interface Props {
  summary: ReactNode
  startOpen?: boolean
  children: ReactNode
}

/** Mounts its children only while open, so a closed one makes no requests. */
export function Disclosure({ summary, startOpen = false, children }: Props): ReactNode {
  const [chosen, setChosen] = useState<boolean>()
  const open = chosen ?? startOpen
  return (
    <div className="tc-stack tc-tight">
      <button type="button" className="tc-summary" aria-expanded={open} onClick={() => setChosen(!open)}>
        <span className="tc-grow">{summary}</span>
        <Icon name="chevron" />
      </button>
      {open && children}
    </div>
  )
}
