import { useState } from 'react'
import type { ReactNode } from 'react'
import { useAction } from '../../api/use-action.ts'
import { DirectiveForm } from '../../directives/directive-form.tsx'
import type { Wording } from '../../directives/directive-form.tsx'
import { Button } from '../../ui/button.tsx'
import { Failed } from '../../ui/notice.tsx'
import { useT } from '../../words/use-t.ts'
import { useReportChange } from '../outcome.tsx'
import { scopeOptions, useTacitState } from '../state.ts'
import { ImportDialog } from './import-dialog.tsx'
import { ReviewDialog } from './review-dialog.tsx'

function download(name: string, text: string): void {
  const href = `data:application/json;charset=utf-8,${encodeURIComponent(text)}`
  Object.assign(document.createElement('a'), { href, download: name }).click()
}

/** Add, review, import and export. */
export function Toolbar(): ReactNode {
  const t = useT()
  const state = useTacitState()
  const report = useReportChange()
  const [open, setOpen] = useState<'add' | 'review' | 'import'>()
  const adding = useAction('directives')
  const exporting = useAction('directive-export')
  const close = (): void => {
    setOpen(undefined)
    adding.reset()
  }
  const add = async ({ text, workspace }: Wording): Promise<void> => {
    const input = { action: 'add', text, workspace } as const
    const result = await adding.run(input)
    if (!result) return
    close()
    report(input, result)
  }
  const save = async (): Promise<void> => {
    const result = await exporting.run({})
    if (!result) return
    const { format, version, directives } = result
    download('tacit-directives.json', `${JSON.stringify({ format, version, directives }, null, 2)}\n`)
  }
  return (
    <>
      <div className="tc-row">
        <Button aria-expanded={open === 'add'} onClick={() => (open ? close() : setOpen('add'))}>
          {t('guidance.add')}
        </Button>
        <span className="tc-grow" />
        <Button kind="quiet" aria-haspopup="dialog" onClick={() => setOpen('review')}>
          {t('review')}
        </Button>
        <Button kind="quiet" aria-haspopup="dialog" onClick={() => setOpen('import')}>
          {t('import')}
        </Button>
        <Button kind="quiet" title={t('export.about')} busy={exporting.pending} onClick={save}>
          {t('export')}
        </Button>
      </div>
      {open === 'add' && (
        <DirectiveForm
          initial={{ text: '', workspace: '' }}
          scopes={scopeOptions(t, state)}
          submit={t('add')}
          busy={adding.pending}
          onSubmit={add}
          onCancel={close}
        />
      )}
      {open === 'review' && <ReviewDialog onClose={close} />}
      {open === 'import' && <ImportDialog onClose={close} />}
      <Failed failure={adding.failure ?? exporting.failure} />
    </>
  )
}
