import { useEffect, useState } from 'react'
import type { KeyboardEvent } from 'react'

/** Keeps Tab inside the element that handles the key. */
export function trapTab(event: KeyboardEvent<HTMLElement>): void {
  if (event.key !== 'Tab') return
  const stops = [
    ...event.currentTarget.querySelectorAll<HTMLElement>('button, select, textarea, input, [tabindex="0"]'),
  ].filter((stop) => !stop.hidden)
  const at = stops.indexOf(document.activeElement as HTMLElement)
  if (event.shiftKey ? at > 0 : at < stops.length - 1) return
  event.preventDefault()
  stops.at(event.shiftKey ? -1 : 0)?.focus()
}

/** Handles Esc here alone: the harness would close all of Settings on it. In an input method it is not ours. */
export function onEscape(event: KeyboardEvent, handle: () => void): void {
  if (event.key !== 'Escape') return
  event.stopPropagation()
  if (event.nativeEvent.isComposing) return
  event.preventDefault()
  handle()
}

/** When the component goes and takes the focus with it, gives it back to what had it before. */
export function useReturnFocus(): void {
  const [targets] = useState(() => {
    const opener = document.activeElement
    // The opener can go too, as with its removed row. The header of its card stays.
    return [opener, opener?.closest('.tc-card')?.querySelector('button')]
  })
  useEffect(
    () => () => {
      const target = targets.find((each) => each?.isConnected)
      if (document.activeElement === document.body && target instanceof HTMLElement)
        target.focus({ preventScroll: true })
    },
    [targets],
  )
}

/** The harness gives no handle on its text field: it is the one nearest to the element. */
export function focusComposer(from: Element | null): void {
  for (let around = from?.closest('.tacit')?.parentElement; around; around = around.parentElement) {
    const field = around.querySelector<HTMLElement>(':is(textarea, [contenteditable="true"]):not(.tacit *)')
    if (field) return field.focus()
  }
}
