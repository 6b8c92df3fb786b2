import { useState } from 'react'
import type { ReactNode } from 'react'
import { onEscape } from '../ui/focus.ts'
import { useT } from '../words/use-t.ts'

interface Props {
  id: string
  value: number
  range: { type: 'count' | 'amount'; min: number; max: number }
  onCommit: (value: number) => Promise<unknown>
}

/** Saves on Enter or on leaving, never mid-number. An empty field is refused: as 0 it would switch a limit off. */
export function NumberField({ id, value, range: { type, min, max }, onCommit }: Props): ReactNode {
  const t = useT()
  const [typed, setTyped] = useState<string>()
  const [refused, setRefused] = useState(false)
  const revert = (): void => {
    setTyped(undefined)
    setRefused(false)
  }
  const commit = async ({ validity, valueAsNumber }: HTMLInputElement): Promise<void> => {
    if (typed === undefined) return
    setRefused(!validity.valid)
    if (!validity.valid) return
    if (valueAsNumber !== value) await onCommit(valueAsNumber)
    setTyped((latest) => (latest === typed ? undefined : latest))
  }
  return (
    <>
      <input
        id={id}
        className="tc-input"
        type="number"
        required
        min={min}
        max={max}
        step={type === 'count' ? 1 : 'any'}
        aria-invalid={refused}
        value={typed ?? value}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={({ target }) => void commit(target)}
        onKeyDown={(event) => {
          if (event.key === 'Enter') void commit(event.currentTarget)
          if (typed !== undefined) onEscape(event, revert)
        }}
      />
      {refused && (
        <p className="tc-refused" role="alert">
          {t(`range.${type}`, { min, max })}
        </p>
      )}
    </>
  )
}
