import type { ReactNode } from 'react'
import { formatCount, formatRate } from '../../../core/base/i18n/format.ts'
import type { TrendWindow } from '../../../core/review/trend.ts'
import { POLL_MS, useQuery } from '../../api/use-query.ts'
import { Group } from '../../ui/group.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Table } from '../../ui/table.tsx'
import { useT } from '../../words/use-t.ts'
import { TrendChart } from './trend-chart.tsx'

const corrected = ({ answered, correctionRate }: TrendWindow): string =>
  formatRate(answered > 0 ? correctionRate : null)

export function Trend(): ReactNode {
  const t = useT()
  const stats = useQuery('stats', {}, POLL_MS)
  return (
    <Group title={t('trend')}>
      <Loaded read={stats}>
        {({ trend: { enough, window, turns, early, recent, series } }) =>
          enough ? (
            <>
              <TrendChart series={series} />
              <Table
                label={t('trend')}
                head={['', t('trend.first', { n: window }), t('trend.latest', { n: window })]}
                rows={[
                  [t('rate.corrections'), corrected(early), corrected(recent)],
                  [t('rate.messy'), formatRate(early.messyRate), formatRate(recent.messyRate)],
                  [t('trend.tokens'), formatCount(early.tokensPerTurn), formatCount(recent.tokensPerTurn)],
                ]}
              />
              <p className="tc-hint">{t('trend.caveat', { n: window })}</p>
            </>
          ) : (
            <>
              <progress aria-label={t('trend')} value={turns} max={2 * window} />
              <p className="tc-hint">{t('trend.tooFew', { turns, needed: 2 * window })}</p>
            </>
          )
        }
      </Loaded>
    </Group>
  )
}
