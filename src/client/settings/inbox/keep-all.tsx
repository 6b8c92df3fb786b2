import type { ReactNode } from 'react'
import { describeKept } from '../../../core/operations/views/past.ts'
import { useAction } from '../../api/use-action.ts'
import { Button } from '../../ui/button.tsx'
import { Failed } from '../../ui/notice.tsx'
import { notesOf } from '../../words/notes.ts'
import { useT } from '../../words/use-t.ts'
import { useReport } from '../outcome.tsx'

/** Keeps the findings that the page shows, in one change. */
export function KeepAll({ ids }: { ids: string[] }): ReactNode {
  const t = useT()
  const report = useReport()
  const action = useAction('inbox-keep-all')
  const keep = async (): Promise<void> => {
    const result = await action.run({ ids })
    if (result)
      report({
        text: describeKept(t, result),
        notes: notesOf(t, result),
        change: result.change,
      })
  }
  return (
    <div className="tc-row tc-end">
      <Failed failure={action.failure} />
      <Button kind="primary" busy={action.pending} onClick={keep}>
        {t('past.keepAll', { count: ids.length })}
      </Button>
    </div>
  )
}
