import { createContext, useContext, useState } from 'react'
import type { ReactNode } from 'react'
import type { Directive } from '../../core/records/profile/schema.ts'
import { describeKept } from '../../core/operations/views/log-listening.ts'
import { dismissedView, outcomeView } from '../../core/operations/views/outcome.ts'
import { sideEffects } from '../../core/operations/views/sentences.ts'
import { DoneContext, useAction } from '../api.ts'
import type { Done } from '../api.ts'
import { Button, Cross } from '../ui/controls.tsx'
import { Lines } from '../ui/layout.tsx'
import { Failed } from '../ui/notices.tsx'
import { counted, joined, t } from '../words/phrases.ts'
import { StateContext } from './state.tsx'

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

/** For a control that can word its result better than `outcomeOf` does. */
export const useReport = (): ((outcome: Outcome) => void) => useContext(ReportContext)

/** Undefined for an action that changed no directive. */
function outcomeOf(done: Done, directives: Directive[], shown: Outcome | undefined): Outcome | undefined {
  const { name, input, result } = done
  const notes = 'leftOut' in result && 'change' in result ? sideEffects(t, result) : []
  switch (name) {
    case 'directives': {
      const view = outcomeView(t, input, result)
      return {
        text: joined(view.done.text, result.directive?.text),
        notes: view.notes,
        change: result.change,
      }
    }
    case 'undo': {
      const undid = input.id === shown?.change ? !shown?.undid : result.undone?.why !== 'undone'
      return { text: t(undid ? 'outcome.undone' : 'outcome.redone'), notes, change: result.change?.id, undid }
    }
    case 'check-set':
      return {
        text: joined(
          t(input.conditions === null ? 'check.cleared' : 'check.saved'),
          directives.find(({ id }) => id === input.id)?.text,
        ),
        notes: result.testStopped ? [t('check.testStopped')] : [],
        change: result.changeId,
      }
    case 'directive-import':
      return {
        text: t('outcome.imported', { count: counted(t, 'directive', result.added) }),
        notes,
        change: result.change,
      }
    case 'inbox-dismiss': {
      const view = dismissedView(t, result)
      return { text: view.done.text, notes: view.notes, change: result.change }
    }
    case 'inbox-keep-all':
      return { text: describeKept(t, result), notes, change: result.change }
    default:
      return 'change' in result && typeof result.change === 'string'
        ? { text: t('outcome.saved'), notes, change: result.change }
        : undefined
  }
}

function UndoButton({ change, undid }: { change: string; undid: boolean | undefined }): ReactNode {
  const undo = useAction('undo')
  return (
    <>
      <Failed failure={undo.failure} />
      <Button busy={undo.pending} onClick={() => undo.run({ id: change })}>
        {t(undid ? 'redo' : 'undo')}
      </Button>
    </>
  )
}

/** Shows what the latest action of its children did, with its own Undo, pinned in view however long the list is. */
export function Outcomes({ children }: { children: ReactNode }): ReactNode {
  const directives = useContext(StateContext)?.state.profile.directives ?? []
  const [outcome, setOutcome] = useState<Outcome>()
  // Any other action closes the bar, whose Undo would seem to be for that action.
  const onDone = (done: Done): void => {
    const { input } = done
    if (!('dryRun' in input && input.dryRun)) setOutcome((shown) => outcomeOf(done, directives, shown))
  }
  return (
    <ReportContext.Provider value={setOutcome}>
      <DoneContext.Provider value={onDone}>
        {children}
        <div className="tc-outcome" role="status" aria-label={t('outcome')}>
          {outcome && (
            <div className="tc-notice tc-raised" data-tone={outcome.notes.length > 0 ? 'warn' : 'plain'}>
              <div className="tc-grow tc-scroll" tabIndex={outcome.notes.length > 1 ? 0 : undefined}>
                <Lines lines={[outcome.text, ...outcome.notes]} />
              </div>
              {outcome.change && <UndoButton change={outcome.change} undid={outcome.undid} />}
              <Cross label={t('outcome.close')} onClick={() => setOutcome(undefined)} />
            </div>
          )}
        </div>
      </DoneContext.Provider>
    </ReportContext.Provider>
  )
}
