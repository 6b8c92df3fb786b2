import { useState } from 'react'
import type { ReactNode } from 'react'
import { parseNumber } from '../../core/base/text/number.ts'
import { onEscape } from '../ui/focus.ts'
import { useT } from '../words/use-t.ts'

interface Props {
  id: string
  value: number
  range: { type: 'count' | 'amount'; min: number; max: number }
  onCommit: (value: number) => Promise<unknown>
}

/**
 * Saves on Enter or on leaving, never mid-number. An empty field is refused: as 0 it would switch a limit off.
 * It is a text field, because a number field drops the comma of `0,5` and saves 5.
 */
export function NumberField({ id, value, range: { type, min, max }, onCommit }: Props): ReactNode {
  const t = useT()
  const [typed, setTyped] = useState<string>()
  const [refused, setRefused] = useState(false)
  const revert = (): void => {
    setTyped(undefined)
    setRefused(false)
  }
  const commit = async (): Promise<void> => {
    if (typed === undefined) return
    const number = parseNumber(typed) ?? NaN
    const valid = min <= number && number <= max && (type === 'amount' || Number.isInteger(number))
    setRefused(!valid)
    if (!valid) return
    if (number !== value) await onCommit(number)
    setTyped((latest) => (latest === typed ? undefined : latest))
  }
  return (
    <>
      <input
        id={id}
        className="tc-input"
        inputMode={type === 'count' ? 'numeric' : 'decimal'}
        autoComplete="off"
        aria-invalid={refused}
        value={typed ?? value}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={() => void commit()}
        onKeyDown={(event) => {
          if (event.key === 'Enter') {
            // Otherwise the same key press would reach a dialog that the commit opens.
            event.preventDefault()
            void commit()
          }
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
