import { useState } from 'react'
import type { ReactNode } from 'react'
import { formatUsd } from '../../core/base/i18n/format.ts'
import { MAX_TURNS } from '../../core/base/settings.ts'
import { isMessy } from '../../core/timeline/digest.ts'
import { useBulkRun, useQuery } from '../api.ts'
import { Button } from '../ui/controls.tsx'
import { BulkNotice } from '../ui/notices.tsx'
import { counted, joined, t } from '../words/phrases.ts'
import { analyseMany, analyses } from './rows.ts'
import type { Row } from './rows.ts'
import { Turn } from './turn.tsx'
import type { TabProps } from './turn.tsx'

export function Turns({ rows, ...tab }: TabProps & { rows: Row[] }): ReactNode {
  const { sessionId } = tab
  const asked = analyses.useValue(sessionId) ?? {}
  const starting = Object.values(asked).some(({ pending }) => pending === 'in-batch')
  const batch = useBulkRun((run) => run.type === 'analysis-batch' && run.sessionId === sessionId, starting)
  const [ticked, setTicked] = useState<number[]>([])
  const open = rows
    .filter(
      ({ turn, usable, report }) => usable && !turn.continuation && !report && !asked[turn.turn]?.pending,
    )
    .map(({ turn }) => turn.turn)
  const selected = ticked.filter((turn) => open.includes(turn))
  const [count, most] = [selected.length, Math.min(open.length, MAX_TURNS)]
  const { data, stale } = useQuery('estimate', { analyses: Math.max(1, count) })
  if (rows.length === 0) return <p className="tc-box tc-hint">{t('tab.empty')}</p>

  const usd = data && !stale ? formatUsd(data.estimate.usd) : '…'
  const newestReport = rows.find(({ report }) => report)
  const analyse = (): Promise<void> => {
    setTicked([])
    return analyseMany(sessionId, selected)
  }
  return (
    <>
      <div className="tc-row tc-toolbar">
        <input
          type="checkbox"
          aria-label={t('tab.selectAll')}
          title={t('tab.selectAll')}
          disabled={most === 0}
          checked={count > 0 && count === most}
          ref={(box) => {
            if (box) box.indeterminate = count > 0 && count < most
          }}
          onChange={({ target }) => setTicked(target.checked ? open.slice(0, most) : [])}
        />
        <h3>{counted(t, 'turn', rows.length)}</h3>
        <span className="tc-grow tc-hint">
          {joined(
            t('tab.corrected', { n: rows.filter(({ corrected }) => corrected).length }),
            t('tab.messy', { n: rows.filter(({ turn }) => isMessy(turn)).length }),
          )}
        </span>
        <span className="tc-hint">{t(count > 0 ? 'tab.batchEstimate' : 'tab.estimate', { usd })}</span>
        {count > 0 && (
          <Button kind="primary" onClick={analyse}>
            {t('tab.analyzeMany', { count: counted(t, 'turn', count) })}
          </Button>
        )}
      </div>
      {batch && <BulkNotice run={batch} />}
      {rows.map((row) => {
        const { turn } = row.turn
        const isSelected = selected.includes(turn)
        const toggle = (): void =>
          setTicked(isSelected ? selected.filter((each) => each !== turn) : [...selected, turn])
        return (
          <Turn
            key={turn}
            {...tab}
            row={row}
            selected={isSelected}
            onToggle={open.includes(turn) && (isSelected || count < most) ? toggle : undefined}
            analysis={asked[turn]}
            hasNewestReport={row === newestReport}
          />
        )
      })}
    </>
  )
}
