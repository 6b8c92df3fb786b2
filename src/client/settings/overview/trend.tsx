import type { ReactNode } from 'react'
import { describeShortfall, measuresOf } from '../../../core/operations/views/trend.ts'
import { POLL_MS, useQuery } from '../../api/use-query.ts'
import { Group } from '../../ui/group.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Table } from '../../ui/table.tsx'
import { useT } from '../../words/use-t.ts'
import { TrendChart } from './trend-chart.tsx'

export function Trend(): ReactNode {
  const t = useT()
  const stats = useQuery('stats', {}, POLL_MS)
  return (
    <Group title={t('trend')}>
      <Loaded read={stats}>
        {({ trend, trend: { window, turns, series } }) =>
          trend.enough ? (
            <>
              <TrendChart series={series} />
              <Table
                label={t('trend')}
                head={['', t('trend.first', { n: window }), t('trend.latest', { n: window })]}
                rows={measuresOf(t, trend).map(({ name, early, recent }) => [name, early, recent])}
              />
              <p className="tc-hint">{t('trend.caveat', { n: window })}</p>
            </>
          ) : (
            <>
              <progress aria-label={t('trend')} value={turns} max={2 * window} />
              <p className="tc-hint">{describeShortfall(t, trend)}</p>
            </>
          )
        }
      </Loaded>
    </Group>
  )
}
