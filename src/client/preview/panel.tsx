import { useEffect, useLayoutEffect } from 'react'
import type { ReactNode, RefObject } from 'react'
import { trapTab, useReturnFocus } from '../ui/focus.ts'
import { Icon } from '../ui/icon.tsx'
import { useT } from '../words/use-t.ts'

interface Props {
  panel: RefObject<HTMLDivElement>
  /** Changes when the content is replaced. */
  stage: unknown
  onClose: () => void
  children: ReactNode
}

const MARGIN_PX = 8

/** The height between the panel's foot and the top of whatever would cut it off. */
function roomAbove(panel: HTMLElement): number {
  let top = 0
  for (let around = panel.parentElement; around; around = around.parentElement)
    if (getComputedStyle(around).overflowY !== 'visible')
      top = Math.max(top, around.getBoundingClientRect().top)
  return panel.getBoundingClientRect().bottom - top - MARGIN_PX
}

/** A dialog over the composer that is not modal: the user can click back and type on. */
export function Panel({ panel, stage, onClose, children }: Props): ReactNode {
  const t = useT()
  useReturnFocus()
  // At every render, since the composer moves up as its draft grows, and sits mid-page in a new conversation.
  useLayoutEffect(() => {
    panel.current?.style.setProperty('--tc-room', `${roomAbove(panel.current)}px`)
  })
  useEffect(() => panel.current?.focus({ preventScroll: true }), [panel])
  // New content takes the focus only from the panel, never from someone who is typing.
  useEffect(() => {
    const { current } = panel
    if (document.activeElement !== document.body && !current?.contains(document.activeElement)) return
    const target = current?.querySelector<HTMLElement>('[data-kind=primary]') ?? current
    target?.focus({ preventScroll: true })
  }, [panel, stage])
  useEffect(() => {
    const listener = ({ key, isComposing }: KeyboardEvent): void => {
      const covered = document.querySelector('dialog[open], [aria-modal=true]')
      if (key === 'Escape' && !isComposing && !covered) onClose()
    }
    document.addEventListener('keydown', listener, true)
    return () => document.removeEventListener('keydown', listener, true)
  }, [onClose])
  return (
    <div
      ref={panel}
      className="tacit tc-preview tc-stack"
      role="dialog"
      aria-label={t('improve.title')}
      tabIndex={-1}
      onKeyDown={trapTab}
    >
      <h3 className="tc-row">
        <Icon name="sparkle" />
        {t('improve.title')}
      </h3>
      {children}
    </div>
  )
}
