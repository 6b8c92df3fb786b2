import { useState } from 'react'
import type { ReactNode } from 'react'
import { MAX_TURNS } from '../../core/base/sizes.ts'
import { useBulkRun } from '../api/use-bulk-run.ts'
import { useValueOf } from '../per-conversation.ts'
import { BulkNotice } from '../ui/bulk-notice.tsx'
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
  const { pending, failures, runs, batches } = useValueOf(analyses, sessionId) ?? NO_ANALYSES
  const batch = useBulkRun((run) => run.type === 'analysis-batch' && run.sessionId === sessionId, batches > 0)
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
      {batch && <BulkNotice run={batch} />}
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
