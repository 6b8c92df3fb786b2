import { useState } from 'react'
import type { ReactNode } from 'react'
import { useAction } from '../../api/use-action.ts'
import { Button } from '../../ui/button.tsx'
import { Failed } from '../../ui/notice.tsx'
import { useT } from '../../words/use-t.ts'
import { DirectiveForm } from './directive-form.tsx'
import { ImportDialog } from './import-dialog.tsx'
import type { OnChanged } from './on-changed.ts'

function download(name: string, text: string): void {
  const href = `data:application/json;charset=utf-8,${encodeURIComponent(text)}`
  Object.assign(document.createElement('a'), { href, download: name }).click()
}

/** The ways in and out of the list: add, import, export. */
export function Toolbar({ onChanged }: { onChanged: OnChanged }): ReactNode {
  const t = useT()
  const [open, setOpen] = useState<'add' | 'import'>()
  const adding = useAction('directives')
  const exporting = useAction('directive-export')
  const close = (): void => {
    setOpen(undefined)
    adding.reset()
  }
  const add = async (text: string, workspace: string): Promise<void> => {
    const result = await adding.run({ action: 'add', text, workspace })
    if (!result) return
    close()
    onChanged(result)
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
        <Button kind="quiet" aria-haspopup="dialog" onClick={() => setOpen('import')}>
          {t('import')}
        </Button>
        <Button kind="quiet" title={t('export.about')} busy={exporting.pending} onClick={save}>
          {t('export')}
        </Button>
      </div>
      {open === 'add' && (
        <DirectiveForm submit={t('add')} busy={adding.pending} onSubmit={add} onCancel={close} />
      )}
      {open === 'import' && <ImportDialog onClose={close} />}
      <Failed failure={adding.failure ?? exporting.failure} />
    </>
  )
}
