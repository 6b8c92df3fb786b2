import { useState } from 'react'
import type { ReactNode } from 'react'
import { formatCount, formatSpend } from '../../../core/base/i18n/format.ts'
import { inputTokensOf } from '../../../core/base/totals.ts'
import type { Totals } from '../../../core/base/totals.ts'
import { bucketsOf, selectionFacts } from '../../../core/operations/views/usage.ts'
import type { Selection } from '../../../core/usage/report.ts'
import { Facts } from '../../ui/facts.tsx'
import { Segmented } from '../../ui/segmented.tsx'
import { Table } from '../../ui/table.tsx'
import { useT } from '../../words/use-t.ts'

const KINDS = ['type', 'model', 'provider', 'trigger', 'workspace'] as const

const figuresOf = (totals: Totals): string[] => [
  formatCount(totals.attempts),
  formatCount(inputTokensOf(totals.tokens)),
  formatCount(totals.tokens.outputTokens),
  formatSpend(totals),
]

export function Breakdown({ selected }: { selected: Selection }): ReactNode {
  const t = useT()
  const [kind, setKind] = useState<(typeof KINDS)[number]>('type')
  const rows = bucketsOf(t, selected, kind).map(({ name, totals }) => [name, ...figuresOf(totals)])
  return (
    <>
      <Segmented
        label={t('usage.breakdown')}
        value={kind}
        options={KINDS.map((each) => [each, t(`by.${each}`)])}
        onChange={setKind}
      />
      <Table
        label={t('usage.breakdown')}
        head={[t(`by.${kind}`), t('column.calls'), t('column.input'), t('column.output'), t('column.cost')]}
        rows={[...rows, [<strong key="total">{t('total')}</strong>, ...figuresOf(selected.totals)]]}
      />
      <Facts facts={selectionFacts(t, selected, kind)} />
    </>
  )
}
