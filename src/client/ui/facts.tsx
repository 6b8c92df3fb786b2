import { Fragment } from 'react'
import type { ReactNode } from 'react'
import type { Fact } from '../../core/operations/views/parts.ts'

/** Names with their values. One with an empty value is left out. */
export function Facts({ facts }: { facts: Fact[] }): ReactNode {
  return (
    <dl className="tc-facts">
      {facts
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  )
}
