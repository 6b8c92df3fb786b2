import type { ReactNode } from 'react'

interface Props {
  id?: string
  label?: string
  on: boolean
  busy: boolean
  onChange: (on: boolean) => unknown
}

/** Shows the stored value: it flips only after the change has been saved. */
export function Switch({ id, label, on, busy, onChange }: Props): ReactNode {
  return (
    <button
      id={id}
      type="button"
      role="switch"
      className="tc-switch"
      aria-label={label}
      aria-checked={on}
      aria-disabled={busy || undefined}
      onClick={busy ? undefined : () => onChange(!on)}
    />
  )
}
