import { useState } from 'react'
import type { ReactNode } from 'react'
import type { Backtest } from '../../../core/checks/backtest.ts'
import type { CheckKind } from '../../../core/checks/matching/match.ts'
import {
  checkFacts,
  describeBacktest,
  describePastMatch,
  describePlan,
  describeTry,
} from '../../../core/operations/views/check.ts'
import type { Conditions } from '../../../core/records/profile/check.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import { POLL_MS, useAction, useQuery } from '../../api.ts'
import { useDraft } from '../../store.ts'
import { Button, Checkbox, Input, Segmented, Select } from '../../ui/controls.tsx'
import { onEscape } from '../../ui/focus.ts'
import { Badge, Facts } from '../../ui/layout.tsx'
import { Failed, Notice } from '../../ui/notices.tsx'
import { formatTime, t } from '../../words/phrases.ts'

/** The editor's fields as they are typed. A list has an entry for each line, blank or not. */
type Draft = Partial<Conditions>
type Value = Draft[keyof Draft]

/** Each kind's fields, with an example of each, and a command to try. */
const FORMS: Record<CheckKind, [fields: Draft, command: string]> = {
  command: [
    { commands: ['npm install', 'npm i'], with: '(?i)co-authored-by', unless: '--filter' },
    'cd web && npm install dayjs',
  ],
  path: [{ paths: ['db/seeds/**'], existing: false }, 'rm db/seeds/users.sql'],
  read: [{ read: ['**/.env'] }, 'cat .env'],
  text: [{ text: String.raw`:\s*any\b`, in: ['**/*.ts'] }, 'echo "let a: any" > src/a.ts'],
  finish: [{ after: ['src/**'], run: 'pnpm test' }, 'touch src/a.ts'],
}

const keysOf = <Key extends string>(table: Partial<Record<Key, unknown>>): Key[] =>
  Object.keys(table) as Key[]

const textOf = (value: Value): string => [value || ''].flat().join('\n')

const isFilled = (draft: Draft, kind: CheckKind): boolean =>
  keysOf(FORMS[kind][0]).some((field) => textOf(draft[field]).trim() !== '')

function Tried(input: { id: string; command: string; conditions: Draft }): ReactNode {
  const { data, failure } = useQuery('check-try', input)
  const verdict = data && describeTry(t, data.match)
  return verdict && !failure ? (
    <Notice tone={verdict.tone}>{verdict.text}</Notice>
  ) : (
    <Failed failure={failure} />
  )
}

interface FieldProps {
  label: string
  /** Its type decides the control. */
  example: Value
  value: Value
  onChange: (value: Value) => void
}

function Field({ label, example, value, onChange }: FieldProps): ReactNode {
  if (typeof example === 'boolean') return <Checkbox label={label} on={Boolean(value)} onChange={onChange} />
  const shared = {
    className: 'tc-input',
    spellCheck: false,
    placeholder: textOf(example),
    value: textOf(value),
  }
  const rows = Math.min(6, Math.max(2, shared.value.split('\n').length))
  return (
    <label className="tc-check-field">
      <span className="tc-hint">{label}</span>
      {Array.isArray(example) ? (
        <textarea {...shared} rows={rows} onChange={({ target }) => onChange(target.value.split('\n'))} />
      ) : (
        <Input {...shared} onChange={onChange} />
      )}
    </label>
  )
}

function PastMatches({ backtest }: { backtest: Backtest }): ReactNode {
  return (
    <>
      <p role="status">{describeBacktest(t, backtest)}</p>
      {backtest.matches.length > 0 && (
        <ul className="tc-list tc-scroll" tabIndex={0} aria-label={t('check.pastMatches')}>
          {backtest.matches.map((match, index) => {
            const { what, outcome } = describePastMatch(t, match)
            return (
              <li key={index} className="tc-row">
                <span className="tc-hint">{formatTime(match.time)}</span>
                <code className="tc-grow">{what}</code>
                <Badge {...outcome} />
              </li>
            )
          })}
        </ul>
      )}
    </>
  )
}

const MODES = ['auto', 'armed', 'watching'] as const

/** A directive's check: its state and counts, its fields, a box to try a command, and its backtest. */
export function CheckEditor(props: { directive: Directive; onClose: () => void }): ReactNode {
  const { id, check } = props.directive
  const read = useQuery('directive-check', { id }, POLL_MS)
  const [save, replay] = [useAction('check-set'), useAction('check-backtest')]
  const { plan, backtest } = replay.result ?? {}
  const [command, setCommand] = useState('')
  // Until the user changes them, the fields follow the stored check, which a proposal or an undo may replace.
  const [typed, setTyped] = useDraft<Draft>(`${id}/check`)
  const [picked, setPicked] = useDraft<(typeof MODES)[number]>(`${id}/mode`)
  const draft = typed ?? check ?? {}
  const [kind, setKind] = useState(keysOf(FORMS).find((each) => isFilled(draft, each)) ?? 'command')
  const [fields, example] = FORMS[kind]
  const summary = read.data?.check
  const discard = (): void => {
    setTyped(undefined)
    setPicked(undefined)
    replay.reset()
  }
  const store = (conditions: Draft | null): Promise<unknown> =>
    save.run({ id, conditions, state: conditions ? picked : undefined }, discard)
  const inputsFor = (examples: Draft): ReactNode =>
    keysOf(examples).map((field) => (
      <Field
        key={field}
        label={t(`check.field.${field}`)}
        example={examples[field]}
        value={draft[field]}
        onChange={(value) => {
          setTyped({ ...draft, [field]: value })
          save.reset()
        }}
      />
    ))
  const kinds = keysOf(FORMS).map(
    (each) => [each, t(`check.kind.${each}`) + (isFilled(draft, each) ? ' •' : '')] as const,
  )
  const needsSaving =
    Boolean(typed ?? picked) || summary?.state === 'suspended' || summary?.reason === 'overridden'
  return (
    <div
      className="tc-stack tc-tight tc-inset"
      role="group"
      aria-label={t('check')}
      onKeyDown={(event) => onEscape(event, props.onClose)}
    >
      {summary && <Facts facts={checkFacts(t, summary).slice(1)} />}
      <p className="tc-hint">{t('check.about')}</p>
      {inputsFor({ judge: false })}
      {!draft.judge && (
        <>
          <div className="tc-row">
            <Segmented label={t('check.kind')} value={kind} options={kinds} onChange={setKind} />
          </div>
          {inputsFor({ ...fields, branch: 'main' })}
          <Field
            label={t('check.try')}
            example={example}
            value={command}
            onChange={(value) => setCommand(textOf(value))}
          />
          {command.trim() !== '' && <Tried id={id} command={command} conditions={draft} />}
        </>
      )}
      <div className="tc-row">
        <span className="tc-hint">{t('check.mode')}</span>
        <Select
          label={t('check.mode')}
          value={picked ?? check?.chosen ?? 'auto'}
          options={MODES.map((mode) => [mode, t(`check.mode.${mode}`)])}
          onChange={setPicked}
        />
        <span className="tc-grow" />
        {(typed ?? picked) && <Button onClick={discard}>{t('check.discard')}</Button>}
        <Button
          kind="primary"
          busy={save.pending}
          disabled={!needsSaving}
          onClick={() => store(draft.judge ? { judge: true } : draft)}
        >
          {t('save')}
        </Button>
      </div>
      <Failed failure={save.failure ?? replay.failure ?? read.failure} />
      {check && (
        <div className="tc-row">
          <Button
            kind="quiet"
            busy={replay.pending}
            disabled={Boolean(typed)}
            onClick={() => replay.run({ id })}
          >
            {t('check.backtest')}
          </Button>
          <Button kind="quiet" disabled={save.pending} onClick={() => store(null)}>
            {t('check.remove')}
          </Button>
        </div>
      )}
      {plan && (
        <div className="tc-row">
          <p role="status" className="tc-grow">
            {describePlan(t, plan)}
          </p>
          <Button onClick={replay.reset}>{t('cancel')}</Button>
          <Button kind="primary" onClick={() => replay.run({ id, turns: plan.turns })}>
            {t('judged.send')}
          </Button>
        </div>
      )}
      {backtest && <PastMatches backtest={backtest} />}
    </div>
  )
}
