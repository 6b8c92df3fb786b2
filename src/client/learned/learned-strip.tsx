import { useEffect, useRef, useState } from 'react'
import type { ReactNode } from 'react'
import { itemHeadline, learnedHeadline } from '../../core/operations/views/learned.ts'
import type { Learned } from '../../core/operations/views/learned.ts'
import { PROJECTION_KEY } from '../../core/timeline/digest.ts'
import { refreshAll } from '../api/query.ts'
import type { ConversationProps } from '../harness.ts'
import { useValueOf } from '../per-conversation.ts'
import { useT } from '../words/use-t.ts'
import { useClosedNotes } from './closed.ts'
import { ItemNote } from './item-note.tsx'
import { LearnedNote } from './learned-note.tsx'
import { entriesOf, kept } from './notes.ts'
import { useLearned } from './use-learned.ts'
import './learned.css'

const SHOWN = 3

/** Says what Tacit has learned from this conversation. It appears by itself, and never takes the focus. */
export function LearnedStrip({ sessionId, useProjection }: ConversationProps): ReactNode {
  const t = useT()
  const latest = useProjection(PROJECTION_KEY)?.turns.at(-1)
  const sent = latest ? `${latest.turn}:${latest.messages}` : ''
  const data = useLearned(sessionId, sent)
  const keptHere = useValueOf(kept, sessionId) ?? []
  const [openedAt] = useState(Date.now)
  const closed = useClosedNotes()
  const entries = (data ? entriesOf(data, keptHere, openedAt) : []).filter(({ key }) => !closed.includes(key))
  const shown = entries.slice(0, SHOWN)

  // A change of mind takes a directive out of this conversation's steering, which the tab lists.
  const newest = data && (data.changes[0]?.id ?? '')
  const known = useRef(newest)
  useEffect(() => {
    if (known.current !== undefined && known.current !== newest) void refreshAll()
    known.current = newest
  }, [newest])

  const update = (id: string, part: Partial<Learned>): void =>
    kept.set(
      sessionId,
      kept.get(sessionId)?.map((each) => (each.id === id ? { ...each, ...part } : each)),
    )
  return (
    <div className="tacit tc-dock tc-learned">
      {/* Only the headlines are read out, not the controls. */}
      <div className="tc-unseen" aria-live="polite">
        {shown.map((entry) => {
          const { lead, text } =
            'item' in entry ? itemHeadline(t, entry.item) : learnedHeadline(t, entry.learned)
          return <p key={entry.key}>{`${lead} ${text}`}</p>
        })}
      </div>
      {shown.length > 0 && (
        <section className="tc-strip" aria-label={t('learned')}>
          <ul className="tc-list">
            {shown.map(({ key, ...entry }) =>
              'item' in entry ? (
                <ItemNote
                  key={key}
                  noteKey={key}
                  sent={sent}
                  item={entry.item}
                  onKept={(learned) => kept.set(sessionId, [...(kept.get(sessionId) ?? []), learned])}
                />
              ) : (
                <LearnedNote
                  key={key}
                  noteKey={key}
                  sent={sent}
                  learned={entry.learned}
                  onChanged={(part) => update(entry.learned.id, part)}
                />
              ),
            )}
          </ul>
          {entries.length > SHOWN && (
            <p className="tc-hint">{t('learned.more', { n: entries.length - SHOWN })}</p>
          )}
        </section>
      )}
    </div>
  )
}
