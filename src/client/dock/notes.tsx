import { useRef, useState } from 'react'
import type { ReactNode } from 'react'
import type { InboxItem } from '../../core/directives/inbox-list.ts'
import type { Success } from '../../core/operations/table.ts'
import { itemHeadline, learnedDetails, learnedHeadline } from '../../core/operations/views/learned.ts'
import type { Headline, Learned } from '../../core/operations/views/learned.ts'
import { itemView } from '../../core/operations/views/teaching.ts'
import { sideEffects } from '../../core/operations/views/sentences.ts'
import { scopeOf } from '../../core/records/profile/status.ts'
import { POLL_MS, useAction, useOnChange, useQuery } from '../api.ts'
import { EditForm, useItemControls } from '../directive-forms.tsx'
import { createStore } from '../store.ts'
import { Button, Cross, Icon, Segmented } from '../ui/controls.tsx'
import type { Option } from '../ui/controls.tsx'
import { focusComposer } from '../ui/focus.ts'
import { Hints } from '../ui/layout.tsx'
import { Failed } from '../ui/notices.tsx'
import { t } from '../words/phrases.ts'

/** The browser keeps the latest closed notes, so that a reload does not bring one back. */
const closed = createStore<string[]>(['localStorage', 'dsh-tacit.closed'])
const KEPT = 300

export type Entry = Learned | InboxItem

export const keyOf = ({ id, at }: Entry): string => `${id}@${at}`

export const headlineOf = (entry: Entry): Headline =>
  'tellings' in entry ? itemHeadline(t, entry) : learnedHeadline(t, entry)

const closeNote = (entry: Entry): void =>
  closed.set('notes', [...(closed.get('notes') ?? []), keyOf(entry)].slice(-KEPT))

export const useClosedNotes = (): string[] => closed.useValue('notes') ?? []

interface NoteProps {
  entry: Entry
  /** Changes with each message that the user sends. */
  sent: string
  hints: string[]
  controls: ReactNode
  /** A form is open, so the note must not close by itself. */
  busy: boolean
  children: ReactNode
}

/** The time to read a note. A message sent after that closes it. */
const READ_MS = 15_000

/** One line of the strip: what Tacit did, and the controls to change that. */
function Note({ entry, sent, hints, controls, busy, children }: NoteProps): ReactNode {
  const { lead, text } = headlineOf(entry)
  const row = useRef<HTMLLIElement>(null)
  const [shownAt] = useState(Date.now)
  useOnChange(sent, (previous) => {
    if (previous && !busy && Date.now() - shownAt > READ_MS) closeNote(entry)
  })
  const close = (): void => {
    focusComposer(row.current)
    closeNote(entry)
  }
  return (
    <li ref={row} className="tc-note">
      <Icon name="sparkle" />
      <div className="tc-stack tc-tight">
        <div className="tc-row tc-top tc-end">
          <div className="tc-grow">
            <p>
              <strong>{lead}</strong>
              {t('space')}
              {text}
            </p>
            <Hints lines={hints} />
          </div>
          <div className="tc-row tc-controls">{controls}</div>
        </div>
        {children}
      </div>
      <Cross onClick={close} />
    </li>
  )
}

/** The strip's two scopes. A conversation outside any workspace has only the second. */
function scopesAt(here: string): Option[] {
  const everywhere = ['', t('learned.everywhere')] as const
  return here ? [[here, t('learned.here')], everywhere] : [everywhere]
}

/** Something that was heard but waits for the user. Closing the note leaves it in the inbox. */
export function ItemNote({ item, sent }: { item: InboxItem; sent: string }): ReactNode {
  const here = item.scope || (item.tellings[0]?.cwd ?? '')
  const { reason, notes } = itemView(t, item)
  const { buttons, below, editing } = useItemControls(item, scopesAt(here))
  return (
    <Note entry={item} sent={sent} hints={[reason, ...notes]} controls={buttons} busy={editing}>
      {below}
    </Note>
  )
}

/** "Tacit will remember: …", with Here or Everywhere, Edit and Undo. */
export function LearnedNote({ learned, sent }: { learned: Learned; sent: string }): ReactNode {
  const { directive, here, leftOut, undone, undoneBy } = learned
  const [editing, setEditing] = useState<{ workspace?: string }>()
  const [saved, setSaved] = useState<Success<'directives'>>()
  const undo = useAction('undo')
  const { pending: busy, ...move } = useAction('directives')
  const steering = useQuery('settings', {}, POLL_MS).data?.config.steerAgent ?? true
  const scope = directive ? scopeOf(directive) : ''
  const scopes = scopesAt((learned.inForce && scope) || here)

  const settle = (result?: Success<'directives'>): void => {
    setEditing(undefined)
    setSaved(result)
  }
  const rescope = async (workspace: string): Promise<void> => {
    if (!directive || workspace === scope) return
    const input = { action: 'rescope', id: directive.id, workspace } as const
    const tried = await move.run({ ...input, dryRun: true })
    // The form shows the warning, and asks.
    if (tried?.warnings.length) return setEditing({ workspace })
    if (tried) await move.run(input, settle)
  }
  const toggleUndo = (): Promise<unknown> =>
    undo.run({ id: undoneBy ?? learned.id, withAdjustments: true }, () => settle())

  const notes = undone
    ? []
    : [...sideEffects(t, { ...saved, leftOut }), ...(steering ? [] : [t('steering.off')])]
  const controls = (
    <>
      {directive && !undone && scopes.length > 1 && (
        <Segmented label={t('learned.scope')} value={scope} options={scopes} busy={busy} onChange={rescope} />
      )}
      {directive && !undone && (
        <Button
          kind="quiet"
          disabled={busy}
          aria-expanded={Boolean(editing)}
          onClick={() => setEditing(editing ? undefined : {})}
        >
          {t('edit')}
        </Button>
      )}
      {(!undone || undoneBy) && (
        <Button kind="quiet" busy={undo.pending} onClick={toggleUndo}>
          {t(undone ? 'redo' : 'undo')}
        </Button>
      )}
    </>
  )
  return (
    <Note
      entry={learned}
      sent={sent}
      hints={[...learnedDetails(t, learned), ...notes]}
      controls={controls}
      busy={Boolean(editing)}
    >
      {directive && editing && (
        <EditForm
          directive={directive}
          scopes={scopes}
          workspace={editing.workspace}
          onSaved={settle}
          onCancel={() => setEditing(undefined)}
        />
      )}
      <Failed failure={undo.failure ?? move.failure} />
    </Note>
  )
}
