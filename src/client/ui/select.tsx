import type { ReactNode } from 'react'
import { Icon } from './icon.tsx'

export type Option<Value extends string = string> = readonly [value: Value, text: string]

interface Props<Value extends string> {
  label: string
  value: Value
  options: readonly Option<Value>[]
  onChange: (value: Value) => unknown
}

export function Select<Value extends string>({ label, value, options, onChange }: Props<Value>): ReactNode {
  // The current value is listed even if it is no longer among the options.
  const all = options.some(([each]) => each === value) ? options : [...options, [value, value] as const]
  return (
    <span className="tc-select">
      <select
        aria-label={label}
        value={value}
        onChange={({ target }) => void onChange(target.value as Value)}
      >
        {all.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
      <Icon name="chevron" />
    </span>
  )
}
