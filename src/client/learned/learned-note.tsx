import { useState } from 'react'
import type { ReactNode } from 'react'
import type { Success } from '../../core/operations/table.ts'
import { learnedHeadline } from '../../core/operations/views/learned.ts'
import type { Learned } from '../../core/operations/views/learned.ts'
import { scopeOf } from '../../core/records/profile/status.ts'
import { useAction } from '../api/use-action.ts'
import { useQuery } from '../api/use-query.ts'
import { EditForm } from '../directives/edit-form.tsx'
import { Button } from '../ui/button.tsx'
import { Failed } from '../ui/notice.tsx'
import { Segmented } from '../ui/segmented.tsx'
import { notesOf } from '../words/notes.ts'
import { useT } from '../words/use-t.ts'
import { Note } from './note.tsx'
import type { NoteProps } from './note.tsx'
import { scopesAt } from './scopes.ts'

interface Props extends NoteProps {
  learned: Learned
  /** Given each change that the user makes here. */
  onChanged: (part: Partial<Learned>) => void
}

/** "Tacit will remember: …", with Here or Everywhere, Edit and Undo. */
export function LearnedNote({ learned, onChanged, ...note }: Props): ReactNode {
  const t = useT()
  const { directive, here, replaced, leftOut, undone } = learned
  const [editing, setEditing] = useState<{ workspace?: string }>()
  const [saved, setSaved] = useState<Success<'directives'>>()
  const [undoneBy, setUndoneBy] = useState<string>()
  const undo = useAction('undo')
  const move = useAction('directives')
  const steering = useQuery('settings', {}).data?.config.steerAgent ?? true
  const scope = directive ? scopeOf(directive) : ''
  const scopes = scopesAt(t, scope || here)

  const onSaved = (result: Success<'directives'>): void => {
    setEditing(undefined)
    setSaved(result)
    onChanged({ directive: result.directive })
  }
  const rescope = async (workspace: string): Promise<void> => {
    if (!directive || workspace === scope) return
    const input = { action: 'rescope', id: directive.id, workspace } as const
    const tried = await move.run({ ...input, dryRun: true })
    // The form shows the warning, and asks.
    if (tried?.warnings.length) return setEditing({ workspace })
    const result = tried && (await move.run(input))
    if (result) onSaved(result)
  }
  const toggleUndo = async (): Promise<void> => {
    const result = await undo.run({ id: undone ? undoneBy : learned.id })
    if (!result) return
    setEditing(undefined)
    setUndoneBy(result.change?.id)
    onChanged({ undone: !undone })
  }

  const old = directive
    ? replaced.map(({ text }) => t(undone ? 'learned.restored' : 'learned.replaces', { text }))
    : []
  const notes = undone ? [] : [...notesOf(t, saved ?? { leftOut }), ...(steering ? [] : [t('guidance.off')])]
  const controls = (
    <>
      {directive && !undone && scopes.length > 1 && (
        <Segmented label={t('learned.scope')} value={scope} options={scopes} onChange={rescope} />
      )}
      {directive && !undone && (
        <Button
          kind="quiet"
          aria-expanded={Boolean(editing)}
          onClick={() => setEditing(editing ? undefined : {})}
        >
          {t('edit')}
        </Button>
      )}
      {(!undone || undoneBy || undo.pending) && (
        <Button kind="quiet" busy={undo.pending} onClick={toggleUndo}>
          {t(undone ? 'feedback.redo' : 'feedback.undo')}
        </Button>
      )}
    </>
  )
  return (
    <Note
      {...note}
      {...learnedHeadline(t, learned)}
      hints={[...old, ...notes]}
      controls={controls}
      busy={Boolean(editing)}
    >
      {directive && editing && (
        <EditForm
          directive={directive}
          scopes={scopes}
          workspace={editing.workspace}
          onSaved={onSaved}
          onCancel={() => setEditing(undefined)}
        />
      )}
      <Failed failure={undo.failure ?? move.failure} />
    </Note>
  )
}
