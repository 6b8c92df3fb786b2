import { useEffect, useLayoutEffect } from 'react'
import type { ReactNode, RefObject } from 'react'
import { Icon } from '../ui/icon.tsx'
import { useT } from '../words/use-t.ts'

interface Props {
  panel: RefObject<HTMLDivElement>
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
export function Panel({ panel, onClose, onApply, children }: Props): ReactNode {
  const t = useT()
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
    <div ref={panel} className="tacit tc-preview tc-stack" role="dialog" aria-label={t('improve.title')}>
      <h3 className="tc-row">
        <Icon name="sparkle" />
        {t('improve.title')}
      </h3>
      {children}
    </div>
  )
}
