import { useState } from 'react'
import type { ReactNode } from 'react'
import type { Input, Name, Success } from '../../core/operations/table.ts'
import { useAction } from '../api/use-action.ts'
import { useT } from '../words/use-t.ts'
import { Button } from './button.tsx'
import { Dialog } from './dialog.tsx'
import { Failed } from './notice.tsx'

interface Props<N extends Name> {
  label: string
  question: string
  /** What will happen. */
  children: ReactNode
  operation: N
  input: Input<N>
  onDone?: (result: Success<N>) => void
  quiet?: boolean
  /** The operation deletes nothing, so its button is not red. */
  harmless?: boolean
}

/** Runs an operation once the user has confirmed it. Cancel comes first, and so has the focus. */
export function ConfirmButton<N extends Name>(props: Props<N>): ReactNode {
  const t = useT()
  // A copy of the props from when the dialog opened, so that a poll cannot change what the user is confirming.
  const [asked, setAsked] = useState<Props<N>>()
  const action = useAction(props.operation)
  const close = (): void => {
    setAsked(undefined)
    action.reset()
  }
  const confirm = async (input: Input<N>): Promise<void> => {
    const result = await action.run(input)
    if (!result) return
    close()
    props.onDone?.(result)
  }
  return (
    <>
      <Button kind={props.quiet ? 'quiet' : 'outline'} aria-haspopup="dialog" onClick={() => setAsked(props)}>
        {props.label}
      </Button>
      {asked && (
        <Dialog title={asked.question} onClose={close}>
          {asked.children}
          <Failed failure={action.failure} />
          <div className="tc-row tc-end">
            <Button onClick={close}>{t('cancel')}</Button>
            <Button
              kind={asked.harmless ? 'primary' : 'danger'}
              busy={action.pending}
              onClick={() => confirm(asked.input)}
            >
              {asked.label}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  )
}
