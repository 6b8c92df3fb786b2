import { useMemo } from 'react'
import type { ReactNode } from 'react'
import { Group } from '../ui/group.tsx'
import { useT } from '../words/use-t.ts'
import { wordDiff } from './word-diff.ts'

const TAGS = { kept: 'span', added: 'ins', removed: 'del' } as const

export function BeforeAfter({ before, after }: { before: string; after: string }): ReactNode {
  const t = useT()
  const sides = useMemo(() => wordDiff(before, after), [before, after])
  return (
    <div className="tc-sides">
      {(['before', 'after'] as const).map((side) => (
        <Group key={side} title={t(`improve.${side}`)}>
          <p className="tc-text tc-inset" tabIndex={0}>
            {sides[side].map(({ text, change }, index) => {
              const Tag = TAGS[change]
              return <Tag key={index}>{text}</Tag>
            })}
          </p>
        </Group>
      ))}
    </div>
  )
}
