import { useId, useState } from 'react'
import type { ReactNode } from 'react'
import { Icon } from '../ui/icon.tsx'
import { Visible } from '../ui/visible.tsx'

interface Props {
  title: string
  about: string
  startOpen: boolean
  children: ReactNode
}

/** Its children exist only while it is open, and poll only while they can be seen. */
export function Card({ title, about, startOpen, children }: Props): ReactNode {
  const id = useId()
  const [open, setOpen] = useState(startOpen)
  return (
    <section className="tc-card" aria-label={title}>
      <h3>
        <button
          type="button"
          className="tc-summary"
          aria-label={title}
          aria-describedby={id}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          <span className="tc-grow">
            {title}
            <span id={id} className="tc-hint">
              {about}
            </span>
          </span>
          <Icon name="chevron" />
        </button>
      </h3>
      {open && <Visible className="tc-card-body">{children}</Visible>}
    </section>
  )
}
