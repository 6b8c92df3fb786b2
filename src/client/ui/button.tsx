import type { ButtonHTMLAttributes, ReactNode } from 'react'
import { Icon } from './icon.tsx'
import type { IconName } from './icon.tsx'

interface Props extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'onClick'> {
  kind?: 'outline' | 'primary' | 'quiet' | 'danger'
  icon?: IconName
  /** The name of a button that shows only its icon. */
  label?: string
  busy?: boolean
  onClick?: () => unknown
}

/** A busy or disabled button ignores clicks but stays focusable, so that a keyboard user keeps their place. */
export function Button({
  kind = 'outline',
  icon,
  label,
  busy,
  disabled,
  onClick,
  children,
  ...rest
}: Props): ReactNode {
  const inert = busy || disabled
  return (
    <button
      type="button"
      className="tc-button"
      data-kind={kind}
      aria-label={label}
      title={label}
      aria-disabled={inert || undefined}
      onClick={(event) => (inert ? event.preventDefault() : void onClick?.())}
      {...rest}
    >
      {busy ? <Icon name="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  )
}
