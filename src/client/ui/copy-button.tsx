import { useEffect, useState } from 'react'
import type { ReactNode } from 'react'
import { useT } from '../words/use-t.ts'
import { Button } from './button.tsx'

const SHOWN_MS = 2000

export function CopyButton({ text, children }: { text: string; children?: string }): ReactNode {
  const t = useT()
  const [outcome, setOutcome] = useState<'copied' | 'copyFailed'>()
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), SHOWN_MS)
    return () => clearTimeout(timer)
  }, [outcome])
  const copy = async (): Promise<void> => {
    try {
      // There is no clipboard on a page served over plain HTTP to another machine.
      await navigator.clipboard.writeText(text)
      setOutcome('copied')
    } catch {
      setOutcome('copyFailed')
    }
  }
  return (
    <Button onClick={copy} aria-live="polite">
      {outcome ? t(outcome) : (children ?? t('copy'))}
    </Button>
  )
}
