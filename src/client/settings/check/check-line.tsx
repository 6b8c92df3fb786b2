import type { ReactNode } from 'react'
import { checkLine } from '../../../core/operations/views/check.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import { Badge } from '../../ui/badge.tsx'
import { useT } from '../../words/use-t.ts'
import { useTacitState } from '../state.ts'
import './check.css'

/** A directive's check in plain words, with its state. */
export function CheckLine({ directive }: { directive: Directive }): ReactNode {
  const line = checkLine(useT(), directive, useTacitState().config.armChecks)
  if (!line) return null
  return (
    <p className="tc-hint tc-check-line">
      <Badge tone={line.badge.tone}>{line.badge.text}</Badge> {line.text}
    </p>
  )
}
