import { createContext, useEffect, useRef, useState, useSyncExternalStore } from 'react'
import type { ReactNode } from 'react'

export const VisibleContext = createContext(true)

function onPageVisibility(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener)
  return () => document.removeEventListener('visibilitychange', listener)
}

export const usePageVisible = (): boolean => useSyncExternalStore(onPageVisibility, () => !document.hidden)

/** Tells its children whether they can be seen: in the viewport, and on a page that is not hidden. */
export function Visible({ className, children }: { className: string; children: ReactNode }): ReactNode {
  const element = useRef<HTMLDivElement>(null)
  const [inView, setInView] = useState(false)
  const pageVisible = usePageVisible()
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInView(entries.at(-1)?.isIntersecting ?? false))
    if (element.current) observer.observe(element.current)
    return () => observer.disconnect()
  }, [])
  return (
    <div ref={element} className={className}>
      <VisibleContext.Provider value={inView && pageVisible}>{children}</VisibleContext.Provider>
    </div>
  )
}
