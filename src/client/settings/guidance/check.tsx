import { useEffect, useState } from 'react'
import type { ReactNode } from 'react'
import { formatUsd } from '../../../core/base/i18n/format.ts'
import type { Backtest } from '../../../core/checks/backtest.ts'
import type { CheckKind } from '../../../core/checks/matching/match.ts'
import {
  checkFacts,
  describeBacktest,
  describePastMatch,
  describeTry,
} from '../../../core/operations/views/check.ts'
import { counted } from '../../../core/operations/views/parts.ts'
import type { Conditions } from '../../../core/records/profile/check.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import { POLL_MS, ask, useAction, useQuery } from '../../api.ts'
import type { Reply } from '../../api.ts'
import { useDraft } from '../../store.ts'
import { Button, Segmented, Select } from '../../ui/controls.tsx'
import { onEscape } from '../../ui/focus.ts'
import { Badge, Facts } from '../../ui/layout.tsx'
import { Failed, Notice } from '../../ui/notices.tsx'
import { formatTime, useT } from '../../words/phrases.ts'

type Field = Exclude<keyof Conditions, 'existing' | 'judge'>

/** The editor's fields as they are typed. A list has an entry for each line, blank or not. */
type Draft = Partial<Conditions>

const FIELDS: Record<CheckKind, Field[]> = {
  command: ['commands', 'with', 'unless'],
  path: ['paths'],
  read: ['read'],
  text: ['text', 'in'],
  finish: ['after', 'run'],
}

const KINDS = Object.keys(FIELDS) as CheckKind[]

const textOf = (value: string | string[] = ''): string => [value].flat().join('\n')

const isFilled = (draft: Draft, kind: CheckKind): boolean =>
  FIELDS[kind].some((field) => textOf(draft[field]).trim() !== '')

const TYPING_PAUSE_MS = 200

/** Tries a command against the check as it stands in the editor, saved or not. */
function TryBox({ id, draft, example }: { id: string; draft: Draft; example: string }): ReactNode {
  const t = useT()
  const [command, setCommand] = useState('')
  const [latest, setReply] = useState<Reply<'check-try'>>()
  // The draft is a new object at each render, so its text is what says that it changed.
  const conditions = JSON.stringify(draft)
  useEffect(() => {
    if (command.trim() === '') return undefined
    const stale = new AbortController()
    const send = async (): Promise<void> => {
      const answer = await ask(
        'check-try',
        { id, command, conditions: JSON.parse(conditions) as Conditions },
        stale.signal,
      )
      if (!stale.signal.aborted) setReply(answer)
    }
    const timer = setTimeout(() => void send(), TYPING_PAUSE_MS)
    return () => {
      clearTimeout(timer)
      stale.abort()
    }
  }, [id, command, conditions])
  const reply = command.trim() === '' ? undefined : latest
  const verdict = reply?.ok && describeTry(t, reply.match)
  return (
    <>
      <label className="tc-check-field">
        <span className="tc-hint">{t('check.try')}</span>
        <input
          className="tc-input"
          spellCheck={false}
          placeholder={example}
          value={command}
          onChange={({ target }) => setCommand(target.value)}
        />
      </label>
      {verdict && <Notice tone={verdict.tone}>{verdict.text}</Notice>}
      {reply?.ok === false && <Failed failure={reply} />}
    </>
  )
}

function PastMatches({ backtest }: { backtest: Backtest }): ReactNode {
  const t = useT()
  return (
    <>
      <p role="status">{describeBacktest(t, backtest)}</p>
      {backtest.matches.length > 0 && (
        <ul className="tc-check-past" tabIndex={0} aria-label={t('check.pastMatches')}>
          {backtest.matches.map((match, index) => {
            const { what, outcome } = describePastMatch(t, match)
            return (
              <li key={index} className="tc-row">
                <span className="tc-hint">{formatTime(t, match.time)}</span>
                <code className="tc-grow">{what}</code>
                <Badge tone={outcome.tone}>{outcome.text}</Badge>
              </li>
            )
          })}
        </ul>
      )}
    </>
  )
}

const MODES = ['auto', 'armed', 'watching'] as const

const EXAMPLES: Pick<Conditions, Field> = {
  commands: ['npm install', 'npm i'],
  with: '(?i)co-authored-by',
  unless: '--filter',
  paths: ['db/seeds/**'],
  read: ['**/.env'],
  text: String.raw`:\s*any\b`,
  in: ['**/*.ts'],
  after: ['src/**'],
  run: 'pnpm test',
  branch: 'main',
}

const TRY_EXAMPLES: Record<CheckKind, string> = {
  command: 'cd web && npm install dayjs',
  path: 'rm db/seeds/users.sql',
  read: 'cat .env',
  text: 'echo "let a: any" > src/a.ts',
  finish: 'touch src/a.ts',
}

interface FieldProps<Name> {
  field: Name
  draft: Draft
  onChange: (draft: Draft) => void
}

function FieldInput({ field, draft, onChange }: FieldProps<Field>): ReactNode {
  const t = useT()
  const value = textOf(draft[field])
  const shared = { className: 'tc-input', spellCheck: false, placeholder: textOf(EXAMPLES[field]), value }
  return (
    <label className="tc-check-field">
      <span className="tc-hint">{t(`check.field.${field}`)}</span>
      {Array.isArray(EXAMPLES[field]) ? (
        <textarea
          {...shared}
          rows={Math.min(6, Math.max(2, value.split('\n').length))}
          onChange={({ target }) => onChange({ ...draft, [field]: target.value.split('\n') })}
        />
      ) : (
        <input {...shared} onChange={({ target }) => onChange({ ...draft, [field]: target.value })} />
      )}
    </label>
  )
}

function FieldBox({ field, draft, onChange }: FieldProps<'existing' | 'judge'>): ReactNode {
  const t = useT()
  return (
    <label className="tc-row">
      <input
        type="checkbox"
        checked={draft[field] ?? false}
        onChange={({ target }) => onChange({ ...draft, [field]: target.checked })}
      />
      <span className="tc-hint">{t(`check.field.${field}`)}</span>
    </label>
  )
}

/** A directive's check: its state and counts, its fields, a box to try a command, and its backtest. */
export function CheckEditor({
  directive: { id, check },
  onClose,
}: {
  directive: Directive
  onClose: () => void
}): ReactNode {
  const t = useT()
  const read = useQuery('directive-check', { id }, POLL_MS)
  const [save, replay] = [useAction('check-set'), useAction('check-backtest')]
  const plan = useAction('check-backtest-preview')
  // Until the user changes them, the fields follow the stored check, which a proposal or an undo may replace.
  const [typed, setTyped] = useDraft<Draft>(`${id}/check`)
  const [picked, setPicked] = useDraft<(typeof MODES)[number]>(`${id}/mode`)
  const draft = typed ?? check ?? {}
  const [kind, setKind] = useState(KINDS.find((each) => isFilled(draft, each)) ?? 'command')
  const summary = read.data?.check
  const discard = (): void => {
    setTyped(undefined)
    setPicked(undefined)
    replay.reset()
  }
  const store = async (conditions: Draft | null): Promise<void> => {
    if (await save.run({ id, conditions, state: conditions ? picked : undefined })) discard()
  }
  const needsSaving =
    Boolean(typed ?? picked) || summary?.state === 'suspended' || summary?.reason === 'overridden'
  return (
    <div
      className="tc-stack tc-tight tc-inset"
      role="group"
      aria-label={t('check')}
      onKeyDown={(event) => onEscape(event, onClose)}
    >
      {summary && <Facts facts={checkFacts(t, summary).slice(1)} />}
      <p className="tc-hint">{t('check.about')}</p>
      <FieldBox field="judge" draft={draft} onChange={setTyped} />
      {!draft.judge && (
        <>
          <div className="tc-row">
            <Segmented
              label={t('check.kind')}
              value={kind}
              options={KINDS.map((each) => [
                each,
                t(`check.kind.${each}`) + (isFilled(draft, each) ? ' •' : ''),
              ])}
              onChange={setKind}
            />
          </div>
          {FIELDS[kind].map((field) => (
            <FieldInput key={field} field={field} draft={draft} onChange={setTyped} />
          ))}
          {kind === 'path' && <FieldBox field="existing" draft={draft} onChange={setTyped} />}
          <FieldInput field="branch" draft={draft} onChange={setTyped} />
          <TryBox id={id} draft={draft} example={TRY_EXAMPLES[kind]} />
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
            busy={replay.pending || plan.pending}
            disabled={Boolean(typed)}
            onClick={() => (check.judge ? plan : replay).run({ id })}
          >
            {t('check.backtest')}
          </Button>
          <Button kind="quiet" disabled={save.pending} onClick={() => store(null)}>
            {t('check.remove')}
          </Button>
        </div>
      )}
      <Failed failure={plan.failure} />
      {plan.result && (
        <div className="tc-row">
          <p role="status" className="tc-grow">
            {t('judged.backtest', {
              turns: counted(t, 'turn', plan.result.turns),
              usd: formatUsd(plan.result.usd),
            })}
          </p>
          <Button onClick={plan.reset}>{t('cancel')}</Button>
          <Button
            kind="primary"
            busy={replay.pending}
            onClick={() => replay.run({ id, turns: plan.result?.turns }).then(plan.reset)}
          >
            {t('judged.send')}
          </Button>
        </div>
      )}
      {replay.result && <PastMatches backtest={replay.result.backtest} />}
    </div>
  )
}
