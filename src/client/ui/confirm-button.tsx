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
  /** Nothing is lost by it. */
  harmless?: boolean
}

/** Runs an operation once the user has confirmed it. Cancel comes first, and so has the focus. */
export function ConfirmButton<N extends Name>(props: Props<N>): ReactNode {
  const t = useT()
  const [asking, setAsking] = useState(false)
  const action = useAction(props.operation)
  const close = (): void => {
    setAsking(false)
    action.reset()
  }
  const confirm = async (): Promise<void> => {
    const result = await action.run(props.input)
    if (!result) return
    close()
    props.onDone?.(result)
  }
  return (
    <>
      <Button kind={props.quiet ? 'quiet' : 'outline'} aria-haspopup="dialog" onClick={() => setAsking(true)}>
        {props.label}
      </Button>
      {asking && (
        <Dialog title={props.question} onClose={close}>
          {props.children}
          <Failed failure={action.failure} />
          <div className="tc-row tc-end">
            <Button onClick={close}>{t('cancel')}</Button>
            <Button kind={props.harmless ? 'primary' : 'danger'} busy={action.pending} onClick={confirm}>
              {props.label}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  )
}
