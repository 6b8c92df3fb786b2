import type { ReactNode } from 'react'
import { formatUsd } from '../../core/base/i18n/format.ts'
import { isMessy } from '../../core/timeline/digest.ts'
import { useQuery } from '../api/use-query.ts'
import { Button } from '../ui/button.tsx'
import { counted, joined } from '../words/phrases.ts'
import { useT } from '../words/use-t.ts'
import type { Row } from './rows.ts'

interface Props {
  rows: Row[]
  selected: number
  selectable: number
  onSelectAll: (all: boolean) => void
  onAnalyse: () => void
}

export function Toolbar({ rows, selected, selectable, onSelectAll, onAnalyse }: Props): ReactNode {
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
