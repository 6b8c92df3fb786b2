import type { ReactNode } from 'react'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { useT } from '../../words/use-t.ts'

interface Props {
  days: number
  onConfirm: () => unknown
  onClose: () => void
}

/** Asked before `costHistoryDays` is lowered, since that deletes runs. */
export function KeepFewerDays({ days, onConfirm, onClose }: Props): ReactNode {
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
