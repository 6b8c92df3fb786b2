import { useEffect, useRef, useState } from 'react'
import type { ReactNode } from 'react'
import { useT } from '../words/use-t.ts'
import { Button } from './button.tsx'

interface Props<Item> {
  items: readonly Item[]
  children: (item: Item) => ReactNode
}

const FIRST = 20
const MORE = 100

/** A list that shows its first rows, and more on request. */
export function Paged<Item>({ items, children }: Props<Item>): ReactNode {
  const t = useT()
  const list = useRef<HTMLUListElement>(null)
  const [limit, setLimit] = useState(FIRST)
  // The keyboard goes on from the first new row.
  useEffect(() => {
    if (limit > FIRST) list.current?.children[limit - MORE]?.querySelector('button')?.focus()
  }, [limit])
  return (
    <>
      <ul ref={list} className="tc-list">
        {items.slice(0, limit).map(children)}
      </ul>
      {items.length > limit && (
        <Button onClick={() => setLimit(limit + MORE)}>
          {t('list.more', { n: Math.min(MORE, items.length - limit), total: items.length })}
        </Button>
      )}
    </>
  )
}
