import { useId, useState } from 'react'
import type { ReactNode } from 'react'
import { SETTINGS, parseNumber } from '../../core/base/settings.ts'
import type { SettingKey } from '../../core/base/settings.ts'
import { fewerDaysKept } from '../../core/operations/views/retention.ts'
import { nameOf } from '../../core/operations/views/sentences.ts'
import { useAction } from '../api.ts'
import { Button, Select, Switch } from '../ui/controls.tsx'
import { Dialog } from '../ui/dialogs.tsx'
import { onEscape } from '../ui/focus.ts'
import { Failed } from '../ui/notices.tsx'
import { useT } from '../words/phrases.ts'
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

interface KeepFewerDaysProps {
  days: number
  onConfirm: () => unknown
  onClose: () => void
}

/** Asked before `costHistoryDays` is lowered, since that deletes runs. */
function KeepFewerDays({ days, onConfirm, onClose }: KeepFewerDaysProps): ReactNode {
  const t = useT()
  return (
    <Dialog title={t('keepFewer.question', { days })} onClose={onClose}>
      <p>{t('keepFewer.about', { days })}</p>
      <div className="tc-row tc-end">
        <Button onClick={onClose}>{t('cancel')}</Button>
        <Button
          kind="danger"
          onClick={() => {
            onClose()
            onConfirm()
          }}
        >
          {t('keepFewer.confirm', { days })}
        </Button>
      </div>
    </Dialog>
  )
}

type RowKey = Exclude<SettingKey, 'excludedWorkspaces' | 'prices'>

const EXPLAINED = [
  'paused',
  'listen',
  'maxSteeringChars',
  'autoDailyBudget',
  'enrichPrompts',
  'tagCalls',
  'costHistoryDays',
] as const

/** The control follows the setting's definition, and saves each change at once. */
function SettingRow({ name }: { name: RowKey }): ReactNode {
  const t = useT()
  const id = useId()
  const value = useTacitState().config[name]
  const config = useAction('config')
  const definition = SETTINGS[name]
  const label = t(`setting.${name}`)
  const explained = EXPLAINED.find((key) => key === name)
  const save = (next: unknown): Promise<unknown> => config.run({ patch: { [name]: next }, strict: true })
  const [fewerDays, setFewerDays] = useState<number>()
  const saveNumber = async (next: number): Promise<unknown> =>
    fewerDaysKept(name, value, next) ? setFewerDays(next) : save(next)
  return (
    <li className="tc-stack tc-tight">
      <div className="tc-row tc-setting">
        <div className="tc-grow">
          <label htmlFor={id}>{label}</label>
          {explained && <p className="tc-hint">{t(`hint.${explained}`)}</p>}
        </div>
        {definition.type === 'switch' ? (
          <Switch id={id} on={value === true} busy={config.pending} onChange={save} />
        ) : definition.type === 'choice' ? (
          <Select
            label={label}
            value={String(value)}
            options={definition.choices.map((choice) => [
              choice,
              choice === 'session' ? t('model.session') : nameOf(t, `choice.${name}`, choice),
            ])}
            onChange={save}
          />
        ) : (
          <NumberField id={id} value={Number(value)} range={definition} onCommit={saveNumber} />
        )}
      </div>
      <Failed failure={config.failure} />
      {fewerDays !== undefined && (
        <KeepFewerDays
          days={fewerDays}
          onConfirm={() => save(fewerDays)}
          onClose={() => setFewerDays(undefined)}
        />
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
