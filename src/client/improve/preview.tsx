import { diffArrays } from 'diff'
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react'
import type { ReactNode } from 'react'
import { isSameDraft, useComposer } from '../composer.ts'
import type { ConversationProps } from '../harness.ts'
import { Button, CopyButton, Icon } from '../ui/controls.tsx'
import { focusComposer } from '../ui/focus.ts'
import { Group } from '../ui/layout.tsx'
import { Failed, Notice, Waiting } from '../ui/notices.tsx'
import { costOfRun, t } from '../words/phrases.ts'
import { dismiss, draftOf, proposals, propose, recordApplied } from './improve.tsx'
import './improve.css'

interface Piece {
  text: string
  change: 'kept' | 'added' | 'removed'
}

/** The work grows with the square of the edits. Past this many, the marks would help no reader anyway. */
const MAX_EDITS = 1500

/** Splits with `Intl.Segmenter`, which also finds word boundaries in Chinese. */
function wordsOf(text: string): string[] {
  if (!('Segmenter' in Intl)) return text.match(/\w+|./gsu) ?? []
  return Array.from(new Intl.Segmenter('zh', { granularity: 'word' }).segment(text), ({ segment }) => segment)
}

/** One side of the diff. A space between two changed words is marked with them, so that a phrase reads as one. */
function side(pieces: Piece[], change: 'added' | 'removed'): Piece[] {
  const own = pieces.filter((piece) => piece.change === 'kept' || piece.change === change)
  const merged: Piece[] = []
  for (const [index, piece] of own.entries()) {
    const last = merged.at(-1)
    const bridges = piece.text === ' ' && last?.change === change && own[index + 1]?.change === change
    if (last && (bridges || last.change === piece.change)) last.text += piece.text
    else merged.push({ ...piece })
  }
  return merged
}

/** Each side's pieces add up to its text exactly. */
export function wordDiff(before: string, after: string): Record<'before' | 'after', Piece[]> {
  const changes = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MAX_EDITS })
  const pieces: Piece[] = changes?.map(({ value, added, removed }) => ({
    text: value.join(''),
    change: added ? 'added' : removed ? 'removed' : 'kept',
  })) ?? [
    { text: before, change: 'removed' },
    { text: after, change: 'added' },
  ]
  return { before: side(pieces, 'removed'), after: side(pieces, 'added') }
}

const MARKS = { kept: ['span'], added: ['ins', 'good'], removed: ['del', 'bad'] } as const

function BeforeAfter({ before, after }: { before: string; after: string }): ReactNode {
  const sides = useMemo(() => wordDiff(before, after), [before, after])
  return (
    <div className="tc-sides">
      {(['before', 'after'] as const).map((side) => (
        <Group key={side} title={t(`improve.${side}`)}>
          <p className="tc-text tc-inset" tabIndex={0}>
            {sides[side].map(({ text, change }, index) => {
              const [Tag, tone] = MARKS[change]
              return (
                <Tag key={index} data-tone={tone}>
                  {text}
                </Tag>
              )
            })}
          </p>
        </Group>
      ))}
    </div>
  )
}

interface PanelProps {
  onClose: () => void
  onApply: () => void
  children: ReactNode
}

const MARGIN_PX = 8

/** The height from the panel's bottom edge up to the nearest ancestor that would clip it. */
function roomAbove(panel: HTMLElement): number {
  let top = 0
  for (let around = panel.parentElement; around; around = around.parentElement)
    if (getComputedStyle(around).overflowY !== 'visible')
      top = Math.max(top, around.getBoundingClientRect().top)
  return panel.getBoundingClientRect().bottom - top - MARGIN_PX
}

/** A dialog over the composer. It never takes the focus, so typing goes on in the draft; its keys work from there. */
function Panel({ onClose, onApply, children }: PanelProps): ReactNode {
  const panel = useRef<HTMLDivElement>(null)
  // At every render, since the composer moves up as its draft grows, and sits mid-page in a new conversation.
  useLayoutEffect(() => {
    panel.current?.style.setProperty('--tc-room', `${roomAbove(panel.current)}px`)
  })
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      if (event.isComposing || document.querySelector('dialog[open], [aria-modal=true]')) return
      if (event.key === 'Escape') onClose()
      if (event.key !== 'Enter' || !event.altKey) return
      // The composer would send the draft.
      event.preventDefault()
      event.stopPropagation()
      onApply()
    }
    document.addEventListener('keydown', listener, true)
    return () => document.removeEventListener('keydown', listener, true)
  }, [onClose, onApply])
  return (
    <div
      ref={panel}
      className="tacit tc-preview tc-raised tc-stack"
      role="dialog"
      aria-label={t('improve.title')}
    >
      <h3 className="tc-row">
        <Icon name="sparkle" />
        {t('improve.title')}
      </h3>
      {children}
    </div>
  )
}

export function Preview(props: ConversationProps): ReactNode {
  const { sessionId } = props
  const composer = useComposer(props)
  const { draft } = composer
  const proposal = proposals.useValue(sessionId)
  const gone = draft.text.trim() === ''
  // The draft was sent or cleared, so there is nothing left to improve.
  useEffect(() => (gone ? dismiss(sessionId) : undefined), [gone, sessionId])
  // Always rendered, since finding the composer needs an element that is on the page.
  const [anchor, setAnchor] = useState<HTMLElement | null>(null)
  const marker = <span ref={setAnchor} className="tacit" hidden />
  if (!proposal) return <>{marker}</>

  const { reply } = proposal
  const answer = reply?.ok ? reply : undefined
  const rewrite = answer?.unchanged ? undefined : answer
  const outdated = !isSameDraft(draft, proposal.draft)
  const writable = composer.canWrite(anchor)
  const applicable = rewrite && !outdated && writable
  const inComposer = (action: () => unknown) => (): void => {
    focusComposer(anchor)
    action()
  }
  const close = inComposer(() => dismiss(sessionId))
  const apply = inComposer(() => {
    if (!applicable) return
    composer.write(draftOf(rewrite))
    recordApplied(sessionId, draft, rewrite)
  })
  const tooLong = reply?.code === 'too-large' && !outdated
  return (
    <>
      {marker}
      <Panel onClose={close} onApply={apply}>
        <span className="tc-unseen" role="status">
          {applicable && t('improve.ready')}
        </span>
        {!reply && <Waiting>{t('improve.waiting')}</Waiting>}
        {reply && !reply.ok && <Failed failure={reply} />}
        {answer?.unchanged && !outdated && <Notice tone="good">{t('improve.complete')}</Notice>}
        {rewrite && <BeforeAfter before={proposal.draft.text} after={rewrite.improved} />}
        {answer?.rationale && <p className="tc-text">{answer.rationale}</p>}
        {answer && outdated && <Notice tone="warn">{t('improve.outdated')}</Notice>}
        {rewrite && !outdated && !writable && <Notice tone="warn">{t('composer.dropsReferences')}</Notice>}
        <div className="tc-row">
          <span className="tc-grow tc-hint">
            {proposal.reused ? t('improve.reused') : costOfRun(answer?.run)}
          </span>
          <Button onClick={close} aria-keyshortcuts="Escape">
            {t(reply && !rewrite ? 'close' : 'cancel')}
            <kbd aria-hidden>Esc</kbd>
          </Button>
          {rewrite && !applicable && <CopyButton text={rewrite.improved} />}
          {reply && !tooLong && (outdated || !answer || proposal.reused) && (
            <Button onClick={inComposer(() => propose(sessionId, draft, proposal.workspace))}>
              {t(!answer ? 'retry' : outdated ? 'improve.again' : 'improve.another')}
            </Button>
          )}
          {applicable && (
            <Button kind="primary" onClick={apply} aria-keyshortcuts="Alt+Enter">
              {t('improve.apply')}
              <kbd aria-hidden>Alt+↵</kbd>
            </Button>
          )}
        </div>
      </Panel>
    </>
  )
}
