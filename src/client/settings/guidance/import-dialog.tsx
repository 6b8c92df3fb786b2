import { useRef, useState } from 'react'
import type { ReactNode } from 'react'
import type { ImportedEntry } from '../../../core/directives/import/import.ts'
import { contextOf, needsReading, outcomeOf } from '../../../core/operations/views/import.ts'
import { sideEffects } from '../../../core/operations/views/sentences.ts'
import { useAction } from '../../api.ts'
import { Button } from '../../ui/controls.tsx'
import { Dialog } from '../../ui/dialogs.tsx'
import { Badge, Hint } from '../../ui/layout.tsx'
import { Notice } from '../../ui/notices.tsx'
import { counted, t } from '../../words/phrases.ts'
import { ScopeSelect, scopeName, useTacitState } from '../state.tsx'

/** The routes' limit on a request body. */
const MAX_BYTES = 256 * 1024

const NO_CHOICE = { skip: [] as number[], pick: [] as number[] }

/** Nothing is imported until the user has seen a dry run of this very text. */
export function ImportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const state = useTacitState()
  const picker = useRef<HTMLInputElement>(null)
  const [source, setSource] = useState({ text: '', scope: '' })
  const [checked, setChecked] = useState<typeof source>()
  const [modelList, setModelList] = useState<{ of: typeof source; list: string }>()
  const [unusable, setUnusable] = useState(false)
  const [choice, setChoice] = useState(NO_CHOICE)
  const action = useAction('directive-import')
  const reading = useAction('directive-read')
  const result = checked === source ? action.result : undefined
  const finished = result?.dryRun === false
  const moved = finished ? 0 : choice.pick.length - choice.skip.length
  const ready = Boolean(result?.dryRun && result.added + moved > 0)

  /** In a preview, the entry as the ticks have left it. */
  const ticked = (entry: ImportedEntry): ImportedEntry => {
    if (finished) return entry
    if (choice.skip.includes(entry.line)) return { ...entry, outcome: 'unticked', notes: [] }
    return choice.pick.includes(entry.line) ? { ...entry, outcome: 'added' } : entry
  }
  const toggle = ({ line, context }: ImportedEntry): void => {
    const key = context ? 'pick' : 'skip'
    const others = choice[key].filter((each) => each !== line)
    setChoice({ ...choice, [key]: others.length < choice[key].length ? others : [...others, line] })
  }
  const run = async (): Promise<void> => {
    setChecked(source)
    if (!ready) setChoice(NO_CHOICE)
    await action.run({
      text: modelList?.of === source ? modelList.list : source.text,
      workspace: source.scope || undefined,
      ...(ready && choice),
      dryRun: !ready,
    })
  }
  /** The model's list takes the document's place in the preview only: the text stays as it was typed. */
  const read = async (): Promise<void> => {
    const answer = await reading.run({ text: source.text, workspace: source.scope })
    if (!answer) return
    const list = JSON.stringify(answer.rules.map(({ text }) => text))
    setModelList({ of: source, list })
    setChoice(NO_CHOICE)
    await action.run({ text: list, workspace: source.scope || undefined, dryRun: true })
  }
  const load = (file: File | undefined): void => {
    if (!file) return
    setUnusable(file.size > MAX_BYTES)
    if (file.size > MAX_BYTES) return
    // Unlike `file.text()`, this honours a byte-order mark.
    const reader = new FileReader()
    reader.onload = () => setSource((was) => ({ ...was, text: reader.result as string }))
    reader.onerror = () => setUnusable(true)
    reader.readAsText(file)
  }
  const next = {
    text: t(ready ? 'import' : 'import.check'),
    busy: action.pending,
    disabled: source.text.trim() === '',
    onClick: run,
  }
  return (
    <Dialog
      title={t('import.title')}
      onClose={onClose}
      action={!finished && next}
      failure={action.failure ?? reading.failure}
    >
      <textarea
        className="tc-input"
        rows={5}
        aria-label={t('import.text')}
        placeholder={t('import.text')}
        value={source.text}
        onChange={({ target }) => setSource({ ...source, text: target.value })}
      />
      <div className="tc-row">
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => {
            load(target.files?.[0])
            target.value = ''
          }}
        />
        <Button onClick={() => picker.current?.click()}>{t('import.file')}</Button>
        <span className="tc-grow" />
        <ScopeSelect
          value={source.scope}
          onChange={(scope) => setSource({ ...source, scope })}
          none={t('import.ownScopes')}
        />
      </div>
      {unusable && <Notice tone="bad">{t('import.unusable')}</Notice>}
      {result && (
        <>
          <ul className="tc-list tc-scroll" tabIndex={0} aria-label={t('import.entries')}>
            {result.entries.map(ticked).map((entry) => (
              <li key={entry.line}>
                <label className="tc-row tc-top">
                  <input
                    type="checkbox"
                    checked={entry.outcome === 'added'}
                    disabled={finished || !(entry.context ?? ['added', 'unticked'].includes(entry.outcome))}
                    onChange={() => toggle(entry)}
                  />
                  <div className="tc-grow">
                    {entry.text}
                    <Hint>{contextOf(t, entry)}</Hint>
                  </div>
                  {entry.scope && <Badge text={scopeName(state, entry.scope)} />}
                  <Badge {...outcomeOf(t, entry, !finished)} />
                </label>
              </li>
            ))}
          </ul>
          <Notice tone={finished ? 'good' : 'plain'}>
            {t(finished ? 'import.done' : 'import.planned', {
              count: counted(t, 'directive', result.added + moved),
              skipped: result.skipped - moved,
            })}
          </Notice>
          {sideEffects(t, result).map((text) => (
            <Notice key={text} tone="warn">
              {text}
            </Notice>
          ))}
          <Notice tone="warn">
            {modelList?.of === source &&
              reading.result &&
              reading.result.unusable > 0 &&
              t('import.unverified', { count: reading.result.unusable })}
          </Notice>
          {!finished && modelList?.of !== source && needsReading(result.entries) && (
            <div className="tc-row">
              <p className="tc-hint tc-grow">{t('import.readAbout')}</p>
              <Button busy={reading.pending} onClick={read}>
                {t('import.read')}
              </Button>
            </div>
          )}
        </>
      )}
    </Dialog>
  )
}
