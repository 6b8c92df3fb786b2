import { createContext, useContext, useState } from 'react'
import type { ReactNode } from 'react'
import type { Input, Success } from '../../core/operations/table.ts'
import { outcomeView } from '../../core/operations/views/outcome.ts'
import { joined } from '../../core/operations/views/parts.ts'
import { useAction } from '../api.ts'
import { Button } from '../ui/controls.tsx'
import { Failed } from '../ui/notices.tsx'
import { notesOf, useT, withLabels } from '../words/phrases.ts'

/** What a change to the directives did. */
interface Outcome {
  text: string
  /** What it did beside what was asked. */
  notes: string[]
  /** The change, if there was one to undo. */
  change: string | null | undefined
  /** It was an undo, so undoing it is a redo. */
  undid?: boolean
}

const ReportContext = createContext<(outcome: Outcome) => void>(() => undefined)

export const useReport = (): ((outcome: Outcome) => void) => useContext(ReportContext)

/** Reports a result of the `directives` operation. */
export function useReportChange(): (input: Input<'directives'>, result: Success<'directives'>) => void {
  const t = useT()
  const report = useReport()
  return (input, result) => {
    const { done, notes } = outcomeView(t, input, result)
    report({
      text: joined(done.text, result.directive?.text),
      notes: notes.map((note) => withLabels(t, note)),
      change: result.change,
    })
  }
}

/** Shows the latest outcome that its children report, pinned in view however long the list is. */
export function Outcomes({ children }: { children: ReactNode }): ReactNode {
  const t = useT()
  const [outcome, setOutcome] = useState<Outcome>()
  const undo = useAction('undo')
  const report = (next: Outcome | undefined): void => {
    undo.reset()
    setOutcome(next)
  }
  const revert = async (id: string, redo: boolean): Promise<void> => {
    const result = await undo.run({ id })
    const text = t(redo ? 'outcome.redone' : 'outcome.undone')
    if (result) report({ text, notes: notesOf(t, result), change: result.change?.id, undid: !redo })
  }
  const { change, undid = false } = outcome ?? {}
  return (
    <ReportContext.Provider value={report}>
      {children}
      <div className="tc-outcome" role="status" aria-label={t('outcome')}>
        {outcome && (
          <div className="tc-notice" data-tone={outcome.notes.length > 0 ? 'warn' : 'plain'}>
            <div className="tc-grow tc-scroll" tabIndex={outcome.notes.length > 1 ? 0 : undefined}>
              {[outcome.text, ...outcome.notes].map((line) => (
                <p key={line}>{line}</p>
              ))}
              <Failed failure={undo.failure} />
            </div>
            {change && (
              <Button busy={undo.pending} onClick={() => revert(change, undid)}>
                {t(undid ? 'redo' : 'undo')}
              </Button>
            )}
            <Button kind="quiet" icon="close" label={t('outcome.close')} onClick={() => report(undefined)} />
          </div>
        )}
      </div>
    </ReportContext.Provider>
  )
}
