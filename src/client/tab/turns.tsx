import { useState } from 'react'
import type { ReactNode } from 'react'
import { formatUsd } from '../../core/base/i18n/format.ts'
import { MAX_TURNS } from '../../core/base/settings.ts'
import { isMessy } from '../../core/timeline/digest.ts'
import { useBulkRun, useQuery } from '../api.ts'
import { useValueOf } from '../store.ts'
import { Button } from '../ui/controls.tsx'
import { BulkNotice } from '../ui/notices.tsx'
import { counted, joined, useT } from '../words/phrases.ts'
import { NO_ANALYSES, analyseMany, analyses } from './rows.ts'
import type { Row } from './rows.ts'
import { Turn } from './turn.tsx'

interface ToolbarProps {
  rows: Row[]
  selected: number
  selectable: number
  onSelectAll: (all: boolean) => void
  onAnalyse: () => void
}

function Toolbar({ rows, selected, selectable, onSelectAll, onAnalyse }: ToolbarProps): ReactNode {
  const t = useT()
  const { data, stale } = useQuery('estimate', { analyses: Math.max(1, selected) })
  const usd = data && !stale ? formatUsd(data.estimate.usd) : '…'
  return (
    <div className="tc-row tc-toolbar">
      <input
        type="checkbox"
        aria-label={t('tab.selectAll')}
        title={t('tab.selectAll')}
        disabled={selectable === 0}
        checked={selected > 0 && selected === selectable}
        ref={(box) => {
          if (box) box.indeterminate = selected > 0 && selected < selectable
        }}
        onChange={({ target }) => onSelectAll(target.checked)}
      />
      <h3>{counted(t, 'turn', rows.length)}</h3>
      <span className="tc-grow tc-hint">
        {joined(
          t('tab.corrected', { n: rows.filter(({ corrected }) => corrected).length }),
          t('tab.messy', { n: rows.filter(({ turn }) => isMessy(turn)).length }),
        )}
      </span>
      <span className="tc-hint">{t(selected > 0 ? 'tab.batchEstimate' : 'tab.estimate', { usd })}</span>
      {selected > 0 && (
        <Button kind="primary" onClick={onAnalyse}>
          {t('tab.analyzeMany', { count: counted(t, 'turn', selected) })}
        </Button>
      )}
    </div>
  )
}

interface TurnsProps {
  sessionId: string
  rows: Row[]
  halted: boolean
  putInComposer: (text: string) => void
}

export function Turns({ sessionId, rows, halted, putInComposer }: TurnsProps): ReactNode {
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
