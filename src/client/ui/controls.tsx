import { useEffect, useState } from 'react'
import type { ButtonHTMLAttributes, FormHTMLAttributes, InputHTMLAttributes, ReactNode } from 'react'
import { useDraft } from '../store.ts'
import { t } from '../words/phrases.ts'
import { onEscape, useReturnFocus } from './focus.ts'

const PATHS = {
  chevron: 'M4 6l4 4 4-4',
  close: 'M4 4l8 8M12 4l-8 8',
  sparkle: 'M7 3.5l1.4 3.6L12 8.5 8.4 9.9 7 13.5 5.6 9.9 2 8.5l3.6-1.4zM12.5 1.5v3M11 3h3',
  up: 'M5 7v6.5H2V7zM5 7l2.5-5c1.3 0 2 .9 1.8 2L9 6.2h3.7c.9 0 1.5.8 1.3 1.6l-1 4.5c-.2.7-.8 1.2-1.5 1.2H5',
  down: 'M5 9V2.5H2V9zM5 9l2.5 5c1.3 0 2-.9 1.8-2L9 9.8h3.7c.9 0 1.5-.8 1.3-1.6l-1-4.5c-.2-.7-.8-1.2-1.5-1.2H5',
  spinner: 'M8 2a6 6 0 1 1-6 6',
}

type IconName = keyof typeof PATHS

/** Decoration only: the control around it carries the name. */
export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className={`tc-icon tc-${name}`} viewBox="0 0 16 16" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  )
}

export interface ButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'onClick'> {
  kind?: 'outline' | 'primary' | 'quiet' | 'danger'
  icon?: IconName
  /** The name of a button that shows only its icon. */
  label?: string
  busy?: boolean
  /** Each of several quick clicks counts. */
  repeats?: boolean
  onClick?: () => unknown
}

/**
 * A busy or disabled button ignores clicks but stays focusable, so that a keyboard user keeps their place.
 * A double click acts once: by its second click the button may do the opposite, or another may be in its place.
 */
export function Button({
  kind = 'outline',
  icon,
  label,
  busy,
  repeats,
  disabled,
  onClick,
  children,
  ...rest
}: ButtonProps): ReactNode {
  const inert = busy || disabled
  return (
    <button
      type="button"
      className="tc-button"
      data-kind={kind}
      aria-label={label}
      title={label}
      aria-disabled={inert || undefined}
      onClick={(event) =>
        inert || (event.detail > 1 && !repeats) ? event.preventDefault() : void onClick?.()
      }
      {...rest}
    >
      {busy ? <Icon name="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  )
}

/** The cross that closes or removes what it stands in. */
export function Cross({ label, onClick }: Pick<ButtonProps, 'label' | 'onClick'>): ReactNode {
  return <Button kind="quiet" icon="close" label={label ?? t('close')} onClick={onClick} />
}

const SHOWN_MS = 2000

export function CopyButton({ text }: { text: string }): ReactNode {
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
      {t(outcome ?? 'copy')}
    </Button>
  )
}

export type Option<Value extends string = string> = readonly [value: Value, text: string]

export interface ChoiceProps<Value extends string = string> {
  label: string
  value: Value
  options: readonly Option<Value>[]
  onChange: (value: Value) => unknown
}

export function Select<Value extends string>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<Value>): ReactNode {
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

/** A choice among a few views. */
export function Segmented<Value extends string>({
  label,
  value,
  options,
  onChange,
  busy,
}: ChoiceProps<Value> & { busy?: boolean }): ReactNode {
  return (
    <span className="tc-segmented" role="group" aria-label={label} aria-disabled={busy || undefined}>
      {options.map(([each, text]) => (
        <button key={each} type="button" aria-pressed={each === value} onClick={() => void onChange(each)}>
          {text}
        </button>
      ))}
    </span>
  )
}

interface SwitchProps {
  id?: string
  label?: string
  on: boolean
  busy: boolean
  onChange: (on: boolean) => unknown
}

/** Shows the stored value: it flips only after the change has been saved. */
export function Switch({ id, label, on, busy, onChange }: SwitchProps): ReactNode {
  return (
    <button
      id={id}
      type="button"
      role="switch"
      className="tc-switch"
      aria-label={label}
      aria-checked={on}
      aria-disabled={busy || undefined}
      onClick={({ detail }) => busy || detail > 1 || void onChange(!on)}
    />
  )
}

type InputProps = Omit<InputHTMLAttributes<HTMLInputElement>, 'onChange'> & {
  /** Its name and its placeholder, for a field with no visible label. */
  label?: string
  onChange: (text: string) => void
}

export function Input({ label, onChange, ...rest }: InputProps): ReactNode {
  const named = label && { 'aria-label': label, placeholder: label, className: 'tc-input tc-grow' }
  return <input className="tc-input" {...named} {...rest} onChange={({ target }) => onChange(target.value)} />
}

interface CheckboxProps {
  label: string
  on: boolean
  onChange: (on: boolean) => void
}

export function Checkbox({ label, on, onChange }: CheckboxProps): ReactNode {
  return (
    <label className="tc-row">
      <input type="checkbox" checked={on} onChange={() => onChange(!on)} />
      <span className="tc-grow">{label}</span>
    </label>
  )
}

type FormProps = Omit<FormHTMLAttributes<HTMLFormElement>, 'onSubmit'> & { onSubmit: () => unknown }

/** A form that does not load a new page. */
export function Form({ onSubmit, ...rest }: FormProps): ReactNode {
  return (
    <form
      {...rest}
      onSubmit={(event) => {
        event.preventDefault()
        onSubmit()
      }}
    />
  )
}

export interface LineFormProps {
  /** Names what is being edited, for `useDraft`. */
  draftKey: string
  label: string
  submit: string
  busy: boolean
  /** Returns something truthy once the line is saved. */
  onSubmit: (text: string) => unknown
  onCancel: () => void
}

/** Asks for one optional line. It takes the focus, and gives it back. */
export function LineForm({ label, draftKey, submit, busy, onSubmit, onCancel }: LineFormProps): ReactNode {
  const [text = '', setText] = useDraft<string>(draftKey)
  const cancel = (): void => {
    setText(undefined)
    onCancel()
  }
  useReturnFocus()
  return (
    <Form
      className="tc-row"
      onKeyDown={(event) => onEscape(event, onCancel)}
      onSubmit={async () => (await onSubmit(text)) && setText(undefined)}
    >
      <Input label={label} autoFocus value={text} onChange={setText} />
      <Button onClick={cancel}>{t('cancel')}</Button>
      <Button kind="primary" type="submit" busy={busy}>
        {submit}
      </Button>
    </Form>
  )
}
