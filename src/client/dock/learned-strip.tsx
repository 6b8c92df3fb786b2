import { useState } from 'react'
import type { ReactNode } from 'react'
import { DAY_MS } from '../../core/base/calendar.ts'
import { isCurrent } from '../../core/operations/views/learned.ts'
import { PROJECTION_KEY } from '../../core/timeline/digest.ts'
import { EAGER_POLL_MS, POLL_MS, refreshAll, useOnChange, useQuery, useRecent } from '../api.ts'
import type { Read } from '../api.ts'
import type { ConversationProps } from '../harness.ts'
import { Hint } from '../ui/layout.tsx'
import { explain, t } from '../words/phrases.ts'
import { ItemNote, LearnedNote, headlineOf, keyOf, useClosedNotes } from './notes.tsx'
import type { Entry } from './notes.tsx'
import './dock.css'

/** Core stores a message just after the page hears of it. */
const STORED_WITHIN_MS = 5000
/** A batch waits for up to a minute. One that waits longer is blocked, as by a spending limit. */
const HEARD_WITHIN_MS = 120_000
/** A judged check reads a turn just after it ends. */
const JUDGED_WITHIN_MS = 6000

/** What listening has heard in a conversation. `sent` changes with each message of the user's. */
function useLearned(sessionId: string, sent: string, endedAt = 0): Read<'learned'> {
  const read = useQuery('learned', { sessionId })
  const justSent = useRecent(sent, STORED_WITHIN_MS)
  const justEnded = useRecent(String(endedAt), JUDGED_WITHIN_MS)
  const listening = useRecent(sent, HEARD_WITHIN_MS) && Boolean(read.data?.waiting)
  useQuery('learned', { sessionId }, justSent || justEnded || listening ? EAGER_POLL_MS : POLL_MS)
  return read
}

const SHOWN = 3

/** Says what Tacit has learned from this conversation, and whether that is in force. It appears by itself, and never takes the focus. */
export function LearnedStrip({ sessionId, useProjection }: ConversationProps): ReactNode {
  const latest = useProjection(PROJECTION_KEY)?.turns.at(-1)
  const sent = latest ? `${latest.turn}:${latest.messages}` : ''
  const { data, failure } = useLearned(sessionId, sent, latest?.endedAt)
  // The harness itself says when it cannot be reached.
  const unheard = sent && failure && failure.code !== 'unreachable' ? failure : data?.failure
  const [openedAt] = useState(Date.now)
  const closed = useClosedNotes()
  // The notes of the last day, oldest first.
  const entries: Entry[] = (data ? [...data.changes.filter(isCurrent), ...data.items] : [])
    .filter((entry) => entry.at > openedAt - DAY_MS && !closed.includes(keyOf(entry)))
    .toSorted((a, b) => a.at - b.at)
  // A question waits in the inbox too, but a change has no other notice, so the latest changes come first.
  const questions = entries.filter((entry) => 'tellings' in entry)
  const changes = entries.filter((entry) => !('tellings' in entry))
  const chosen = [...changes.toReversed(), ...questions].slice(0, SHOWN)
  const shown = entries.filter((entry) => chosen.includes(entry))

  // A change alters what is in force, which the tab lists.
  useOnChange(data && (data.changes[0]?.id ?? ''), refreshAll)

  return (
    <div className="tacit tc-dock tc-learned">
      {/* Only the headlines are read out, not the controls. */}
      <div className="tc-unseen" aria-live="polite">
        {shown.map((entry) => {
          const { lead, text } = headlineOf(entry)
          return <p key={keyOf(entry)}>{`${lead} ${text}`}</p>
        })}
      </div>
      {unheard && (
        <div className="tc-strip tc-message" data-tone="warn" role="status">
          <p>
            <strong>{t('learned.unheard') + t('space')}</strong>
            {explain(unheard)}
          </p>
        </div>
      )}
      {shown.length > 0 && (
        <section className="tc-strip" aria-label={t('learned')}>
          <ul className="tc-list">
            {shown.map((entry) =>
              'tellings' in entry ? (
                <ItemNote key={keyOf(entry)} item={entry} sent={sent} />
              ) : (
                <LearnedNote key={keyOf(entry)} learned={entry} sent={sent} />
              ),
            )}
          </ul>
          <Hint>{entries.length > SHOWN && t('learned.more', { n: entries.length - SHOWN })}</Hint>
        </section>
      )}
    </div>
  )
}
