import type { ReactNode } from 'react'
import type { Option } from './select.tsx'

interface Props<Value extends string> {
  label: string
  value: Value
  options: readonly Option<Value>[]
  onChange: (value: Value) => unknown
}

/** A choice among a few views. */
export function Segmented<Value extends string>({
  label,
  value,
  options,
  onChange,
}: Props<Value>): ReactNode {
  return (
    <span className="tc-segmented" role="group" aria-label={label}>
      {options.map(([each, text]) => (
        <button key={each} type="button" aria-pressed={each === value} onClick={() => void onChange(each)}>
          {text}
        </button>
      ))}
    </span>
  )
}
