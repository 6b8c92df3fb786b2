import { useState } from 'react'
import type { ReactNode } from 'react'
import { formatCount, formatRate, formatSpend, formatUsd } from '../../../core/base/i18n/format.ts'
import { inputTokensOf } from '../../../core/base/totals.ts'
import type { Totals } from '../../../core/base/totals.ts'
import { nameOf } from '../../../core/operations/views/sentences.ts'
import type { Selection } from '../../../core/usage/report.ts'
import { Facts } from '../../ui/facts.tsx'
import { Segmented } from '../../ui/segmented.tsx'
import { Table } from '../../ui/table.tsx'
import { counted } from '../../words/phrases.ts'
import { useT } from '../../words/use-t.ts'

const KINDS = ['type', 'model', 'provider', 'trigger'] as const

const figuresOf = (totals: Totals): string[] => [
  formatCount(totals.attempts),
  formatCount(inputTokensOf(totals.tokens)),
  formatCount(totals.tokens.outputTokens),
  formatSpend(totals),
]

export function Breakdown({ selected: { totals, by, incomplete } }: { selected: Selection }): ReactNode {
  const t = useT()
  const [kind, setKind] = useState<(typeof KINDS)[number]>('type')
  const name = (key: string): string =>
    kind === 'type' ? nameOf(t, 'run', key) : kind === 'trigger' ? nameOf(t, 'trigger', key) : key
  const rows = Object.entries(by[kind])
    .toSorted(([, a], [, b]) => b.usdKnown - a.usdKnown)
    .map(([key, each]) => [name(key), ...figuresOf(each)])
  const unknown = (why: 'unpriced' | 'unmetered', calls: number): string =>
    calls > 0 ? t(`usage.${why}.about`, { count: counted(t, 'call', calls) }) : ''
  return (
    <>
      <Segmented
        label={t('usage.breakdown')}
        value={kind}
        options={KINDS.map((each) => [each, t(each)])}
        onChange={setKind}
      />
      <Table
        label={t('usage.breakdown')}
        head={[t(kind), t('usage.calls'), t('pricing.input'), t('pricing.output'), t('usage.cost')]}
        rows={[...rows, [<strong key="total">{t('usage.total')}</strong>, ...figuresOf(totals)]]}
      />
      <Facts
        facts={[
          // Of the calls with no known price, nothing says that none failed.
          [t('usage.failedOrRepair'), formatSpend({ ...totals, usdKnown: totals.failedOrRepairUsd })],
          [t('usage.median'), totals.avgAnalysisUsd === null ? '' : formatUsd(totals.avgAnalysisUsd)],
          [t('pricing.cached'), totals.cachedInputRate === null ? '' : formatRate(totals.cachedInputRate)],
          [t('usage.unpriced'), unknown('unpriced', totals.unpricedCalls)],
          [t('usage.unmetered'), unknown('unmetered', totals.unmeteredCalls)],
        ]}
      />
      {incomplete && <p className="tc-hint">{t('usage.incomplete')}</p>}
    </>
  )
}
