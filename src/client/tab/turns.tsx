import { useState } from 'react'
import type { ReactNode } from 'react'
import { MAX_TURNS } from '../../core/base/sizes.ts'
import { useValueOf } from '../per-conversation.ts'
import { Notice } from '../ui/notice.tsx'
import { costOfRun, joined } from '../words/phrases.ts'
import { useT } from '../words/use-t.ts'
import { NO_ANALYSES, analyseMany, analyses } from './analyses.ts'
import type { Row } from './rows.ts'
import { Toolbar } from './toolbar.tsx'
import { Turn } from './turn.tsx'

interface Props {
  sessionId: string
  rows: Row[]
  halted: boolean
  putInComposer: (text: string) => void
}

export function Turns({ sessionId, rows, halted, putInComposer }: Props): ReactNode {
  const t = useT()
  const { pending, failures, runs, batch } = useValueOf(analyses, sessionId) ?? NO_ANALYSES
  const [ticked, setTicked] = useState<number[]>([])
  if (rows.length === 0) return <p className="tc-box tc-hint">{t('tab.empty')}</p>

  const open = rows
    .filter(({ turn, usable, report }) => usable && !turn.continuation && !report)
    .map(({ turn }) => turn.turn)
    .filter((turn) => !pending.includes(turn))
  const selected = ticked.filter((turn) => open.includes(turn))
  const newestReport = rows.find(({ report }) => report)
  return (
    <>
      <Toolbar
        rows={rows}
        selected={selected.length}
        selectable={Math.min(open.length, MAX_TURNS)}
        onSelectAll={(all) => setTicked(all ? open.slice(0, MAX_TURNS) : [])}
        onAnalyse={() => {
          setTicked([])
          void analyseMany(sessionId, selected)
        }}
      />
      {batch && (
        <Notice tone={batch.done === batch.total ? 'good' : 'warn'}>
          {joined(t('tab.batchDone', { done: batch.done, total: batch.total }), costOfRun(t, batch.run))}
        </Notice>
      )}
      {rows.map((row) => {
        const { turn } = row.turn
        const isSelected = selected.includes(turn)
        const toggle = (): void =>
          setTicked(isSelected ? selected.filter((each) => each !== turn) : [...selected, turn])
        return (
          <Turn
            key={turn}
            sessionId={sessionId}
            row={row}
            halted={halted}
            selected={isSelected}
            onToggle={open.includes(turn) && (isSelected || selected.length < MAX_TURNS) ? toggle : undefined}
            pending={pending.includes(turn)}
            failure={failures[turn]}
            run={runs[turn]}
            showReport={row === newestReport || Boolean(runs[turn])}
            putInComposer={putInComposer}
          />
        )
      })}
    </>
  )
}
