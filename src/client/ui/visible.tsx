import { createContext, useEffect, useRef, useState } from 'react'
import type { ReactNode } from 'react'

export const VisibleContext = createContext(true)

/** Tells its children whether they are in the viewport. */
export function Visible({ className, children }: { className: string; children: ReactNode }): ReactNode {
  const element = useRef<HTMLDivElement>(null)
  const [inView, setInView] = useState(false)
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInView(entries.at(-1)?.isIntersecting ?? false))
    if (element.current) observer.observe(element.current)
    return () => observer.disconnect()
  }, [])
  return (
    <div ref={element} className={className}>
      <VisibleContext.Provider value={inView}>{children}</VisibleContext.Provider>
    </div>
  )
}
