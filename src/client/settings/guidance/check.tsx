import { useEffect, useState } from 'react'
import type { ReactNode } from 'react'
import type { Backtest } from '../../../core/checks/backtest.ts'
import type { CheckKind } from '../../../core/checks/matching/match.ts'
import {
  checkFacts,
  describeBacktest,
  describePastMatch,
  describeTry,
} from '../../../core/operations/views/check.ts'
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

type Field = 'commands' | 'paths' | 'text' | 'in' | 'after' | 'run'

/** The editor's fields as they are typed, with a line for each entry of a list. */
export type Draft = Record<Field, string>

const FIELDS: Record<CheckKind, Field[]> = {
  command: ['commands'],
  path: ['paths'],
  text: ['text', 'in'],
  finish: ['after', 'run'],
}

const KINDS = Object.keys(FIELDS) as CheckKind[]

const isList = (field: Field): boolean => field !== 'text' && field !== 'run'

function draftOf(check: Conditions | undefined): Draft {
  const lines = (list: string[] = []): string => list.join('\n')
  return {
    commands: lines(check?.commands),
    paths: lines(check?.paths),
    text: check?.text ?? '',
    in: lines(check?.in),
    after: lines(check?.after),
    run: check?.run ?? '',
  }
}

function conditionsIn({ commands, paths, text, in: inside, after, run }: Draft): Partial<Conditions> {
  const list = (lines: string): string[] => lines.split('\n').filter((line) => line.trim() !== '')
  return { commands: list(commands), paths: list(paths), text, in: list(inside), after: list(after), run }
}

const isFilled = (draft: Draft, kind: CheckKind): boolean =>
  FIELDS[kind].some((field) => draft[field].trim() !== '')

const TYPING_PAUSE_MS = 200

/** Tries a command against the check as it stands in the editor, saved or not. */
function TryBox({ id, draft, example }: { id: string; draft: Draft; example: string }): ReactNode {
  const t = useT()
  const [command, setCommand] = useState('')
  const [latest, setReply] = useState<Reply<'check-try'>>()
  // The draft is a new object at each render, so its text is what says that it changed.
  const conditions = JSON.stringify(conditionsIn(draft))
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

const EXAMPLES: Draft = {
  commands: 'npm install\nnpm i',
  paths: 'db/seeds/**',
  text: String.raw`:\s*any\b`,
  in: '**/*.ts',
  after: 'src/**',
  run: 'pnpm test',
}

const TRY_EXAMPLES: Record<CheckKind, string> = {
  command: 'cd web && npm install dayjs',
  path: 'rm db/seeds/users.sql',
  text: 'echo "let a: any" > src/a.ts',
  finish: 'touch src/a.ts',
}

function FieldInput({
  field,
  value,
  onChange,
}: {
  field: Field
  value: string
  onChange: (value: string) => void
}): ReactNode {
  const t = useT()
  const shared = { className: 'tc-input', spellCheck: false, placeholder: EXAMPLES[field], value }
  return (
    <label className="tc-check-field">
      <span className="tc-hint">{t(`check.field.${field}`)}</span>
      {isList(field) ? (
        <textarea
          {...shared}
          rows={Math.min(6, Math.max(2, value.split('\n').length))}
          onChange={({ target }) => onChange(target.value)}
        />
      ) : (
        <input {...shared} onChange={({ target }) => onChange(target.value)} />
      )}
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
  // Until the user changes them, the fields follow the stored check, which a proposal or an undo may replace.
  const [typed, setTyped] = useDraft<Draft>(`${id}/check`)
  const [picked, setPicked] = useDraft<(typeof MODES)[number]>(`${id}/mode`)
  const draft = typed ?? draftOf(check)
  const [kind, setKind] = useState(KINDS.find((each) => isFilled(draft, each)) ?? 'command')
  const summary = read.data?.check
  const discard = (): void => {
    setTyped(undefined)
    setPicked(undefined)
    replay.reset()
  }
  const store = async (conditions: ReturnType<typeof conditionsIn> | null): Promise<void> => {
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
      <div className="tc-row">
        <Segmented
          label={t('check.kind')}
          value={kind}
          options={KINDS.map((each) => [each, t(`check.kind.${each}`) + (isFilled(draft, each) ? ' •' : '')])}
          onChange={setKind}
        />
      </div>
      {FIELDS[kind].map((field) => (
        <FieldInput
          key={field}
          field={field}
          value={draft[field]}
          onChange={(value) => setTyped({ ...draft, [field]: value })}
        />
      ))}
      <TryBox id={id} draft={draft} example={TRY_EXAMPLES[kind]} />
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
          onClick={() => store(conditionsIn(draft))}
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
      {replay.result && <PastMatches backtest={replay.result.backtest} />}
    </div>
  )
}
