import { useId, useState } from 'react'
import type { ReactNode } from 'react'
import { SETTINGS, parseNumber } from '../../core/base/settings.ts'
import type { SettingKey } from '../../core/base/settings.ts'
import { fewerDaysKept } from '../../core/operations/views/retention.ts'
import { nameOf } from '../../core/operations/views/sentences.ts'
import { useAction } from '../api.ts'
import { Input, Select, Switch } from '../ui/controls.tsx'
import { Dialog } from '../ui/dialogs.tsx'
import { onEscape } from '../ui/focus.ts'
import { Hint } from '../ui/layout.tsx'
import { Failed } from '../ui/notices.tsx'
import { t } from '../words/phrases.ts'
import { useTacitState } from './state.tsx'

interface NumberFieldProps {
  id: string
  value: number
  range: { type: 'count' | 'amount'; min: number; max: number }
  onCommit: (value: number) => Promise<unknown>
}

/**
 * Saves on Enter or on leaving, never mid-number. An empty field is refused: as 0 it would switch a limit off.
 * It is a text field, because a number field drops the comma of `0,5` and saves 5.
 */
function NumberField({ id, value, range: { type, min, max }, onCommit }: NumberFieldProps): ReactNode {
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
      <Input
        id={id}
        inputMode={type === 'count' ? 'numeric' : 'decimal'}
        autoComplete="off"
        aria-invalid={refused}
        value={typed ?? value}
        onChange={setTyped}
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

type RowKey = Exclude<SettingKey, 'excludedWorkspaces' | 'prices'>

/** The control follows the setting's definition, and saves each change at once. */
function SettingRow({ name }: { name: RowKey }): ReactNode {
  const id = useId()
  const value = useTacitState().config[name]
  const config = useAction('config')
  const definition = SETTINGS[name]
  const label = t(`setting.${name}`)
  const save = (next: unknown): Promise<unknown> => config.run({ patch: { [name]: next }, strict: true })
  const [days, setFewerDays] = useState<number>()
  const keepFewer = (): Promise<unknown> => {
    setFewerDays(undefined)
    return save(days)
  }
  const saveNumber = async (next: number): Promise<unknown> =>
    fewerDaysKept(name, value, next) ? setFewerDays(next) : save(next)
  return (
    <li className="tc-stack tc-tight">
      <div className="tc-row tc-setting">
        <div className="tc-grow">
          <label htmlFor={id}>{label}</label>
          <Hint>{nameOf(t, 'hint', name, '')}</Hint>
        </div>
        {definition.type === 'switch' ? (
          <Switch id={id} on={value === true} busy={config.pending} onChange={save} />
        ) : definition.type === 'choice' ? (
          <Select
            label={label}
            value={String(value)}
            options={definition.choices.map((choice) => [choice, nameOf(t, `choice.${name}`, choice)])}
            onChange={save}
          />
        ) : (
          <NumberField id={id} value={Number(value)} range={definition} onCommit={saveNumber} />
        )}
      </div>
      <Failed failure={config.failure} />
      {days !== undefined && (
        <Dialog
          title={t('keepFewer.question', { days })}
          onClose={() => setFewerDays(undefined)}
          action={{ text: t('keepFewer.confirm', { days }), kind: 'danger', onClick: keepFewer }}
        >
          <p>{t('keepFewer.about', { days })}</p>
        </Dialog>
      )}
    </li>
  )
}

export function SettingRows({ names }: { names: RowKey[] }): ReactNode {
  return (
    <ul className="tc-list">
      {names.map((name) => (
        <SettingRow key={name} name={name} />
      ))}
    </ul>
  )
}
