import { useState } from 'react'
import type { ReactNode } from 'react'
import type { ShownChange } from '../../../core/operations/history.ts'
import { joined } from '../../../core/operations/views/parts.ts'
import { changeView } from '../../../core/operations/views/teaching.ts'
import { useAction } from '../../api/use-action.ts'
import { POLL_MS, useQuery } from '../../api/use-query.ts'
import { Button } from '../../ui/button.tsx'
import { List } from '../../ui/list.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Failed } from '../../ui/notice.tsx'
import { notesOf } from '../../words/notes.ts'
import { formatTime } from '../../words/phrases.ts'
import { useT } from '../../words/use-t.ts'
import { useReport } from '../outcome.tsx'
import { scopeName, useTacitState } from '../state.ts'

const LIMITS = [10, 100, 1000]

function ChangeRow({ change }: { change: ShownChange }): ReactNode {
  const t = useT()
  const state = useTacitState()
  const report = useReport()
  const undo = useAction('undo')
  const { title, lines } = changeView(t, change, (scope) => scopeName(t, state, scope))
  const run = async (): Promise<void> => {
    const result = await undo.run({ id: change.id })
    if (result)
      report({ text: t('outcome.undone'), notes: notesOf(t, result), change: result.change?.id, undid: true })
  }
  return (
    <li className="tc-stack tc-tight">
      <div className="tc-row tc-top tc-end">
        <div className={change.undone ? 'tc-grow tc-soft' : 'tc-grow'}>
          {lines.map((line, index) => (
            <p key={index}>{line}</p>
          ))}
          <p className="tc-hint">{joined(title, formatTime(t, change.at), change.id)}</p>
        </div>
        {change.undoable && (
          <Button kind="quiet" busy={undo.pending} onClick={run}>
            {t('feedback.undo')}
          </Button>
        )}
      </div>
      <Failed failure={undo.failure} />
    </li>
  )
}

/** The history of one directive, or of all, newest first. */
export function Changes({ id }: { id?: string }): ReactNode {
  const t = useT()
  const [step, setStep] = useState(0)
  const limit = LIMITS[step]
  return (
    <Loaded read={useQuery('directive-history', { id, limit }, POLL_MS)}>
      {({ changes }) => (
        <>
          <List empty={t('changes.none')}>
            {changes.map((change) => (
              <ChangeRow key={change.id} change={change} />
            ))}
          </List>
          {changes.length === limit && step + 1 < LIMITS.length && (
            <Button onClick={() => setStep(step + 1)}>{t('changes.earlier')}</Button>
          )}
        </>
      )}
    </Loaded>
  )
}
