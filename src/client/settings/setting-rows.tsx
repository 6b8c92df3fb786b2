import { useId, useState } from 'react'
import type { ReactNode } from 'react'
import { SETTINGS } from '../../core/base/settings.ts'
import type { SettingKey } from '../../core/base/settings.ts'
import { fewerDaysKept } from '../../core/operations/views/retention.ts'
import { nameOf } from '../../core/operations/views/sentences.ts'
import { useAction } from '../api/use-action.ts'
import { Failed } from '../ui/notice.tsx'
import { Select } from '../ui/select.tsx'
import { Switch } from '../ui/switch.tsx'
import { useT } from '../words/use-t.ts'
import { NumberField } from './number-field.tsx'
import { useTacitState } from './state.ts'
import { KeepFewerDays } from './usage/keep-fewer-days.tsx'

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
