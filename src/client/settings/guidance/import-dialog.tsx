import { useRef, useState } from 'react'
import type { ReactNode } from 'react'
import { useAction } from '../../api/use-action.ts'
import { Badge } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { Failed, Notice } from '../../ui/notice.tsx'
import { counted } from '../../words/phrases.ts'
import { useT } from '../../words/use-t.ts'
import { labelOf, useTacitState } from '../state.ts'
import { ScopeSelect } from './scope-select.tsx'

/** A route takes no more. */
const MAX_BYTES = 256 * 1024

/** Nothing is imported until the user has seen a dry run of this very text. */
export function ImportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useT()
  const state = useTacitState()
  const picker = useRef<HTMLInputElement>(null)
  const [source, setSource] = useState({ text: '', scope: '' })
  const [checked, setChecked] = useState<typeof source>()
  const [unusable, setUnusable] = useState(false)
  const action = useAction('directive-import')
  const result = checked === source ? action.result : undefined
  const ready = Boolean(result?.dryRun && result.added > 0)
  const finished = result?.dryRun === false

  const run = (): Promise<unknown> => {
    setChecked(source)
    return action.run({ text: source.text, workspace: source.scope || undefined, dryRun: !ready })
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
  return (
    <Dialog title={t('import.title')} onClose={onClose}>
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
      <Failed failure={action.failure} />
      {result && (
        <>
          <ul className="tc-list tc-scroll" tabIndex={0} aria-label={t('import.entries')}>
            {result.entries.map(({ text, scope, outcome }, index) => (
              <li key={index}>
                <p className="tc-row tc-top">
                  <span className="tc-grow">{text}</span>
                  {scope && <Badge>{labelOf(state, scope)}</Badge>}
                  <Badge tone={outcome === 'added' ? 'good' : 'warn'}>{t(`outcome.${outcome}`)}</Badge>
                </p>
              </li>
            ))}
          </ul>
          <Notice tone={finished ? 'good' : 'plain'}>
            {t(finished ? 'import.done' : 'import.planned', {
              count: counted(t, 'directive', result.added),
              skipped: result.skipped,
            })}
          </Notice>
        </>
      )}
      <div className="tc-row tc-end">
        {!finished && <Button onClick={onClose}>{t('cancel')}</Button>}
        <Button
          kind="primary"
          busy={action.pending}
          disabled={source.text.trim() === ''}
          onClick={finished ? onClose : run}
        >
          {t(finished ? 'close' : ready ? 'import' : 'import.check')}
        </Button>
      </div>
    </Dialog>
  )
}
