import { useLayoutEffect, useState } from 'react'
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

/** Handles Esc and stops it, since the harness would close Settings. Esc during IME composition is left to the IME. */
export function onEscape(event: KeyboardEvent, handle: () => void): void {
  if (event.key !== 'Escape') return
  event.stopPropagation()
  if (event.nativeEvent.isComposing) return
  event.preventDefault()
  handle()
}

/** If the component has the focus when it unmounts, returns the focus to the element that had it before. */
export function useReturnFocus(): void {
  const [opener] = useState(document.activeElement)
  useLayoutEffect(
    // In a microtask, since a layout effect is cleaned up before its elements are removed.
    () => () =>
      queueMicrotask(() => {
        if (document.activeElement === document.body && opener instanceof HTMLElement)
          opener.focus({ preventScroll: true })
      }),
    [opener],
  )
}

/** The harness does not expose its text field, so this finds the one nearest to the element. */
export function composerNear(from: Element | null): HTMLElement | undefined {
  for (let around = from?.closest('.tacit')?.parentElement; around; around = around.parentElement) {
    const field = around.querySelector<HTMLElement>(':is(textarea, [contenteditable="true"]):not(.tacit *)')
    if (field) return field
  }
  return undefined
}

export function focusComposer(from: Element | null): void {
  composerNear(from)?.focus()
}

const CONTROLS = 'button, input:not([hidden]), select, textarea'

/** Where the focus can go if the element is removed, best first: its row, the rows beside that, then its dialog or card. */
function fallbacksOf(element: Element): Element[] {
  const row = element.closest('li, article')
  const around = [row, row?.nextElementSibling, row?.previousElementSibling]
  return [...around, ...['dialog', '.tc-card', '.tacit'].map((outer) => element.closest(outer))].filter(
    (each) => each instanceof Element,
  )
}

/**
 * When a focused control of Tacit's is removed from the page, moves the focus to the nearest one that is left.
 * Otherwise it would fall to the top of the page. Returns the function that stops this.
 */
export function keepFocus(): () => void {
  let last: { element: Element; fallbacks: Element[] } | undefined
  const settle = (): void => {
    if (!last || document.activeElement === last.element) return
    const { element, fallbacks } = last
    last = undefined
    removals.disconnect()
    if (element.isConnected || document.activeElement !== document.body) return
    const controls = fallbacks.map((each) => each.isConnected && each.querySelector<HTMLElement>(CONTROLS))
    controls.find((control) => control instanceof HTMLElement)?.focus()
  }
  // A task later, so that a form or dialog that closes can first return the focus to its opener.
  const settleSoon = (): void => void setTimeout(settle)
  const removals = new MutationObserver(settleSoon)
  const onFocus = ({ target }: FocusEvent): void => {
    const root = target instanceof Element ? target.closest('.tacit') : null
    if (!root) return
    last = { element: target as Element, fallbacks: fallbacksOf(target as Element) }
    removals.observe(root, { childList: true, subtree: true })
  }
  document.addEventListener('focusin', onFocus)
  document.addEventListener('focusout', settleSoon)
  return () => {
    document.removeEventListener('focusin', onFocus)
    document.removeEventListener('focusout', settleSoon)
    removals.disconnect()
  }
}
