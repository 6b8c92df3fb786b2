import { useId, useState } from 'react'
import type { ReactNode } from 'react'
import { Badge } from '../ui/badge.tsx'
import { Icon } from '../ui/icon.tsx'
import { Visible } from '../ui/visible.tsx'

interface Props {
  title: string
  about: string
  /** How many things in it wait for the user. */
  count: number
  startOpen: boolean
  children: ReactNode
}

/** Its children exist only while it is open, and poll only while they can be seen. */
export function Card({ title, about, count, startOpen, children }: Props): ReactNode {
  const id = useId()
  const [open, setOpen] = useState(startOpen)
  return (
    <section className="tc-card" aria-label={title}>
      <h3>
        <button
          type="button"
          className="tc-summary"
          aria-label={title}
          aria-describedby={count > 0 ? `${id}-count ${id}` : id}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          <span className="tc-grow">
            {title}
            <span id={id} className="tc-hint">
              {about}
            </span>
          </span>
          {count > 0 && (
            <span id={`${id}-count`}>
              <Badge tone="info">{count}</Badge>
            </span>
          )}
          <Icon name="chevron" />
        </button>
      </h3>
      {open && <Visible className="tc-card-body">{children}</Visible>}
    </section>
  )
}
