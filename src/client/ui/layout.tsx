import { Fragment, useEffect, useRef, useState } from 'react'
import type { ReactNode } from 'react'
import type { Fact, Tone } from '../../core/operations/views/parts.ts'
import { t } from '../words/phrases.ts'
import { Button, Icon } from './controls.tsx'

export function Badge({ tone = 'plain', text }: { tone?: Tone; text: string | number }): ReactNode {
  return (
    <span className="tc-badge" data-tone={tone}>
      {text}
    </span>
  )
}

/** Small print. Like a `Notice`, it is left out if it has nothing to say. */
export function Hint({ children }: { children: ReactNode }): ReactNode {
  return children ? <p className="tc-hint">{children}</p> : null
}

export function Hints({ lines }: { lines: string[] }): ReactNode {
  return lines.map((line) => <Hint key={line}>{line}</Hint>)
}

export function Lines({ lines }: { lines: string[] }): ReactNode {
  return lines.map((line, index) => <p key={index}>{line}</p>)
}

interface GroupProps {
  title: string
  /** Controls on the title's line. */
  aside?: ReactNode
  children: ReactNode
}

export function Group({ title, aside, children }: GroupProps): ReactNode {
  return (
    <div className="tc-stack tc-tight" role="group" aria-label={title}>
      <div className="tc-row">
        <h4 className="tc-grow">{title}</h4>
        {aside}
      </div>
      {children}
    </div>
  )
}

/** Names with their values. One with an empty value is left out. */
export function Facts({ facts }: { facts: Fact[] }): ReactNode {
  return (
    <dl className="tc-facts">
      {facts
        .filter(([, value]) => value)
        .map(([name, value], index) => (
          <Fragment key={index}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  )
}

interface TileProps {
  name: string
  value: string
  children?: ReactNode
}

export function Tile({ name, value, children }: TileProps): ReactNode {
  return (
    <div className="tc-tile tc-inset" role="group" aria-label={name}>
      <span className="tc-hint">{name}</span>
      <strong>{value}</strong>
      {children}
    </div>
  )
}

interface TableProps {
  label: string
  head: string[]
  /** The first cell of each names the row; the others are figures. */
  rows: ReactNode[][]
}

export function Table({ label, head, rows }: TableProps): ReactNode {
  return (
    <div className="tc-wide" tabIndex={0}>
      <table className="tc-table" aria-label={label}>
        <thead>
          <tr>{head.map((text, column) => (text ? <th key={column}>{text}</th> : <td key={column} />))}</tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{name}</th>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}

interface ListProps {
  empty?: string
  /** How many rows are left out, and the card that has them. */
  more?: { n: number; card: string }
  children: ReactNode[]
}

/** Rows with a rule between them, or `empty` when there is none. */
export function List({ empty, more, children }: ListProps): ReactNode {
  if (children.length === 0) return <Hint>{empty}</Hint>
  return (
    <>
      <ul className="tc-list">{children}</ul>
      <Hint>{more && more.n > 0 && t('moreIn', more)}</Hint>
    </>
  )
}

export function Bullets({ items }: { items: string[] }): ReactNode {
  if (items.length === 0) return null
  return (
    <ul className="tc-bullets">
      {items.map((text, index) => (
        <li key={index}>{text}</li>
      ))}
    </ul>
  )
}

/** The directives for which the steering has no room. */
export function LeftOut({ rules }: { rules: readonly { text: string }[] }): ReactNode {
  if (rules.length === 0) return null
  return (
    <Group title={t('injected.leftOut')}>
      <Bullets items={rules.map(({ text }) => text)} />
    </Group>
  )
}

interface PagedProps<Item> {
  items: readonly Item[]
  children: (item: Item) => ReactNode
}

const FIRST = 20
const MORE = 100

/** A list that shows its first rows, and more on request. */
export function Paged<Item>({ items, children }: PagedProps<Item>): ReactNode {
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

interface DisclosureProps {
  summary: ReactNode
  startOpen?: boolean
  children: ReactNode
}

/** Mounts its children only while open, so a closed one makes no requests. */
export function Disclosure({ summary, startOpen = false, children }: DisclosureProps): ReactNode {
  const [chosen, setChosen] = useState<boolean>()
  const open = chosen ?? startOpen
  return (
    <div className="tc-stack tc-tight">
      <button type="button" className="tc-summary" aria-expanded={open} onClick={() => setChosen(!open)}>
        <span className="tc-grow">{summary}</span>
        <Icon name="chevron" />
      </button>
      {open && children}
    </div>
  )
}
