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
