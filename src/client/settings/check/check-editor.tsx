import { useState } from 'react'
import type { ReactNode } from 'react'
import type { CheckKind } from '../../../core/checks/matching/match.ts'
import { checkFacts } from '../../../core/operations/views/check.ts'
import type { Directive } from '../../../core/records/profile/schema.ts'
import { useAction } from '../../api/use-action.ts'
import { POLL_MS, useQuery } from '../../api/use-query.ts'
import { Button } from '../../ui/button.tsx'
import { Facts } from '../../ui/facts.tsx'
import { onEscape } from '../../ui/focus.ts'
import { Failed, Notice } from '../../ui/notice.tsx'
import { Segmented } from '../../ui/segmented.tsx'
import { Select } from '../../ui/select.tsx'
import { useT } from '../../words/use-t.ts'
import { FIELDS, KINDS, conditionsIn, draftOf, isFilled, isList } from './draft.ts'
import type { Draft, Field } from './draft.ts'
import { PastMatches } from './past-matches.tsx'
import { TryBox } from './try-box.tsx'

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
  const [typed, setTyped] = useState<Draft>()
  const [picked, setPicked] = useState<(typeof MODES)[number]>()
  const draft = typed ?? draftOf(check)
  const [kind, setKind] = useState(KINDS.find((each) => isFilled(draft, each)) ?? 'command')
  const summary = read.data?.check
  const store = async (conditions: ReturnType<typeof conditionsIn> | null): Promise<void> => {
    if (!(await save.run({ id, conditions, state: conditions ? picked : undefined }))) return
    setTyped(undefined)
    setPicked(undefined)
    replay.reset()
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
      {save.result?.testStopped && <Notice tone="warn">{t('check.testStopped')}</Notice>}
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
