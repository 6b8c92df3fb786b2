import { useEffect, useId, useRef, useState } from 'react'
import type { ReactNode } from 'react'
import type { Input, Name, Success } from '../../core/operations/table.ts'
import { counted, sentences } from '../../core/operations/views/parts.ts'
import { fateLists } from '../../core/operations/views/privacy.ts'
import type { Forgetting, Target } from '../../core/upkeep/forget.ts'
import { useAction } from '../api.ts'
import { useT } from '../words/phrases.ts'
import { Button } from './controls.tsx'
import { onEscape, trapTab, useReturnFocus } from './focus.ts'
import { Failed, Waiting } from './notices.tsx'

interface DialogProps {
  title: string
  onClose: () => void
  children: ReactNode
}

/** Modal for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null)
  const id = useId()
  useReturnFocus()
  useEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal()
  }, [])
  return (
    <dialog
      ref={dialog}
      className="tc-dialog"
      aria-labelledby={id}
      onClose={onClose}
      onKeyDown={(event) => {
        trapTab(event)
        onEscape(event, onClose)
      }}
    >
      <div className="tc-stack">
        <h3 id={id}>{title}</h3>
        {children}
      </div>
    </dialog>
  )
}

interface ConfirmButtonProps<N extends Name> {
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
export function ConfirmButton<N extends Name>(props: ConfirmButtonProps<N>): ReactNode {
  const t = useT()
  // A copy of the props from when the dialog opened, so that a poll cannot change what the user is confirming.
  const [asked, setAsked] = useState<ConfirmButtonProps<N>>()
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

function Fates({ fates }: { fates: Forgetting }): ReactNode {
  const t = useT()
  return fateLists(t, fates, false).map(({ title, items }) => (
    <div key={title} className="tc-stack tc-tight">
      <p>{title}</p>
      {items.map(({ id, text }) => (
        <p key={id ?? text} className="tc-inset tc-text">
          {text}
        </p>
      ))}
    </div>
  ))
}

interface ForgetButtonProps {
  label: string
  question: string
  target: Target
  quiet?: boolean
  /** Takes the sentence that says what was forgotten. */
  onDone: (said: string) => void
}

/** Asks first, naming the directives that would go and those that would stay. */
export function ForgetButton({ label, question, target, quiet, onDone }: ForgetButtonProps): ReactNode {
  const t = useT()
  // Kept as it was asked, so that a poll cannot change what the user is confirming.
  const [asked, setAsked] = useState<Target>()
  const [withDirectives, setWithDirectives] = useState(false)
  const [preview, forget] = [useAction('forget-preview'), useAction('forget')]
  const planned = preview.result
  const fates = planned?.directives

  const open = (): void => {
    setAsked(target)
    setWithDirectives(false)
    forget.reset()
    void preview.run(target)
  }
  const describe = ({ removed, ...done }: Success<'forget'>): string =>
    sentences(
      t,
      t('forget.done', {
        reports: counted(t, 'report', removed.reports),
        turns: counted(t, 'turn', removed.turns),
      }),
      ...fateLists(t, done, true).map(({ title, items, stays }) =>
        `${title} ${stays ? items.map(({ text }) => text).join(' · ') : items.length || ''}`.trim(),
      ),
    )
  const confirm = async (chosen: Target): Promise<void> => {
    const result = await forget.run({ ...chosen, withDirectives })
    if (!result) return
    setAsked(undefined)
    onDone(describe(result))
  }
  return (
    <>
      <Button kind={quiet ? 'quiet' : 'outline'} aria-haspopup="dialog" onClick={open}>
        {label}
      </Button>
      {asked && (
        <Dialog title={question} onClose={() => setAsked(undefined)}>
          {'workspace' in asked && <code className="tc-inset">{asked.workspace}</code>}
          <p>{t('forget.about')}</p>
          {preview.pending && <Waiting>{t('forget.checking')}</Waiting>}
          {planned && fates && (
            <Fates
              fates={
                withDirectives
                  ? {
                      ...planned,
                      directives: { ...fates, deleted: [...fates.deleted, ...fates.kept], kept: [] },
                    }
                  : planned
              }
            />
          )}
          {fates && fates.kept.length > 0 && (
            <label className="tc-row">
              <input
                type="checkbox"
                checked={withDirectives}
                onChange={() => setWithDirectives(!withDirectives)}
              />
              {t('forget.withDirectives')}
            </label>
          )}
          <Failed failure={forget.failure ?? preview.failure} />
          <div className="tc-row tc-end">
            <Button onClick={() => setAsked(undefined)}>{t('cancel')}</Button>
            <Button
              kind="danger"
              busy={forget.pending}
              disabled={preview.pending}
              onClick={() => confirm(asked)}
            >
              {label}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  )
}
