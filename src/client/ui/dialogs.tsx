import { useEffect, useId, useRef, useState } from 'react'
import type { ReactNode } from 'react'
import type { Input, Name, Success } from '../../core/operations/table.ts'
import { fateLists } from '../../core/operations/views/privacy.ts'
import type { Explained } from '../../core/operations/views/sentences.ts'
import type { Forgetting, Target } from '../../core/upkeep/forget.ts'
import { useAction } from '../api.ts'
import { counted, sentences, t } from '../words/phrases.ts'
import { Button, Checkbox } from './controls.tsx'
import type { ButtonProps } from './controls.tsx'
import { onEscape, trapTab, useReturnFocus } from './focus.ts'
import { Failed, Waiting } from './notices.tsx'

interface DialogProps {
  title: string
  onClose: () => void
  /** The button that goes ahead. Without it, the dialog can only be closed. */
  action?: (ButtonProps & { text: string }) | false
  failure?: Explained | undefined
  children: ReactNode
}

/** Modal for as long as it is rendered. Cancel comes before the action, and so has the focus if no field does. */
export function Dialog({ title, onClose, action, failure, children }: DialogProps): ReactNode {
  const { text, ...button } = action || {}
  const dialog = useRef<HTMLDialogElement>(null)
  const id = useId()
  useReturnFocus()
  useEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal()
  }, [])
  return (
    <dialog
      ref={dialog}
      className="tc-dialog tc-raised"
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
        <Failed failure={failure} />
        <div className="tc-row tc-end">
          {action && <Button onClick={onClose}>{t('cancel')}</Button>}
          <Button kind="primary" onClick={action ? undefined : onClose} {...button}>
            {text ?? t('close')}
          </Button>
        </div>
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

/** Runs an operation once the user has confirmed it. */
export function ConfirmButton<N extends Name>(props: ConfirmButtonProps<N>): ReactNode {
  // A copy of the props from when the dialog opened, so that a poll cannot change what the user is confirming.
  const [asked, setAsked] = useState<ConfirmButtonProps<N>>()
  const action = useAction(props.operation)
  const close = (): void => {
    setAsked(undefined)
    action.reset()
  }
  const done = (result: Success<N>): void => {
    close()
    props.onDone?.(result)
  }
  const kind = asked?.harmless ? 'primary' : 'danger'
  return (
    <>
      <Button kind={props.quiet ? 'quiet' : 'outline'} aria-haspopup="dialog" onClick={() => setAsked(props)}>
        {props.label}
      </Button>
      {asked && (
        <Dialog
          title={asked.question}
          onClose={close}
          failure={action.failure}
          action={{
            text: asked.label,
            kind,
            busy: action.pending,
            onClick: () => action.run(asked.input, done),
          }}
        >
          {asked.children}
        </Dialog>
      )}
    </>
  )
}

/** `withKept` says that the directives that would stay are to go too. */
function Fates({ plan, withKept }: { plan: Forgetting; withKept: boolean }): ReactNode {
  const { deleted, kept } = plan.directives
  const directives = { ...plan.directives, ...(withKept && { deleted: [...deleted, ...kept], kept: [] }) }
  return fateLists(t, { ...plan, directives }, false).map(({ title, items }) => (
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

interface ForgetButtonProps extends Pick<ConfirmButtonProps<'forget'>, 'label' | 'question' | 'quiet'> {
  target: Target
  /** Takes the sentence that says what was forgotten. */
  onDone: (said: string) => void
}

/** Asks first, naming the directives that would go and those that would stay. */
export function ForgetButton({ label, question, target, quiet, onDone }: ForgetButtonProps): ReactNode {
  // Kept as it was asked, so that a poll cannot change what the user is confirming.
  const [asked, setAsked] = useState<Target>()
  const [withDirectives, setWithDirectives] = useState(false)
  const [preview, forget] = [useAction('forget-preview'), useAction('forget')]
  const plan = preview.result

  const open = (): void => {
    setAsked(target)
    setWithDirectives(false)
    forget.reset()
    void preview.run(target)
  }
  const done = ({ removed, ...fates }: Success<'forget'>): void => {
    const counts = {
      reports: counted(t, 'report', removed.reports),
      turns: counted(t, 'turn', removed.turns),
    }
    const lists = fateLists(t, fates, true).map(({ title, items, stays }) =>
      `${title} ${stays ? items.map(({ text }) => text).join(' · ') : items.length || ''}`.trim(),
    )
    setAsked(undefined)
    onDone(sentences(t, t('forget.done', counts), ...lists))
  }
  return (
    <>
      <Button kind={quiet ? 'quiet' : 'outline'} aria-haspopup="dialog" onClick={open}>
        {label}
      </Button>
      {asked && (
        <Dialog
          title={question}
          onClose={() => setAsked(undefined)}
          failure={forget.failure ?? preview.failure}
          action={{
            text: label,
            kind: 'danger',
            busy: forget.pending,
            disabled: preview.pending,
            onClick: () => forget.run({ ...asked, withDirectives }, done),
          }}
        >
          {'workspace' in asked && <code className="tc-inset">{asked.workspace}</code>}
          <p>{t('forgetting.about')}</p>
          {preview.pending && <Waiting>{t('forget.checking')}</Waiting>}
          {plan && <Fates plan={plan} withKept={withDirectives} />}
          {plan && plan.directives.kept.length > 0 && (
            <Checkbox label={t('forget.withDirectives')} on={withDirectives} onChange={setWithDirectives} />
          )}
        </Dialog>
      )}
    </>
  )
}
