import { useState } from 'react'
import type { ReactNode } from 'react'
import type { Success } from '../../core/operations/table.ts'
import { counted, sentences } from '../../core/operations/views/parts.ts'
import { fateLists } from '../../core/operations/views/privacy.ts'
import type { DirectiveFates, Target } from '../../core/upkeep/forget.ts'
import { useAction } from '../api/use-action.ts'
import { useT } from '../words/use-t.ts'
import { Button } from './button.tsx'
import { Dialog } from './dialog.tsx'
import { Failed, Waiting } from './notice.tsx'

function Fates({ fates }: { fates: DirectiveFates }): ReactNode {
  const t = useT()
  return fateLists(t, fates, false).map(({ title, directives }) => (
    <div key={title} className="tc-stack tc-tight">
      <p>{title}</p>
      {directives.map(({ id, text }) => (
        <p key={id} className="tc-inset tc-text">
          {text}
        </p>
      ))}
    </div>
  ))
}

interface Props {
  label: string
  question: string
  target: Target
  quiet?: boolean
  /** Takes the sentence that says what was forgotten. */
  onDone: (said: string) => void
}

/** Asks first, naming the directives that would go and those that would stay. */
export function ForgetButton({ label, question, target, quiet, onDone }: Props): ReactNode {
  const t = useT()
  // Kept as it was asked, so that a poll cannot change what the user is confirming.
  const [asked, setAsked] = useState<Target>()
  const [withDirectives, setWithDirectives] = useState(false)
  const [preview, forget] = [useAction('forget-preview'), useAction('forget')]
  const fates = preview.result?.directives

  const open = (): void => {
    setAsked(target)
    setWithDirectives(false)
    forget.reset()
    void preview.run(target)
  }
  const describe = ({ removed, directives }: Success<'forget'>): string =>
    sentences(
      t,
      t('forget.done', {
        reports: counted(t, 'report', removed.reports),
        turns: counted(t, 'turn', removed.turns),
      }),
      ...fateLists(t, directives, true).map((list) => `${list.title} ${list.directives.length}`),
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
          {fates && (
            <Fates
              fates={withDirectives ? { deleted: [...fates.deleted, ...fates.kept], kept: [] } : fates}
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
