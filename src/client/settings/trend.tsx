import type { ReactNode } from 'react'
import { formatRate } from '../../core/base/i18n/format.ts'
import { describeShortfall, measuresOf } from '../../core/operations/views/trend.ts'
import type { Trend } from '../../core/review/trend.ts'
import { POLL_MS, useQuery } from '../api.ts'
import { Group, Hint, Table } from '../ui/layout.tsx'
import { Loaded } from '../ui/notices.tsx'
import { formatDay, joined, sentences, t } from '../words/phrases.ts'

const [LEFT, RIGHT, TOP, BOTTOM] = [36, 514, 8, 96]
const LINES = [
  ['messy', 'messyRate', 'n'],
  ['corrections', 'correctionRate', 'answered'],
] as const

function TrendChart({ series }: Pick<Trend, 'series'>): ReactNode {
  const highest = Math.max(0.2, ...series.flatMap((point) => [point.correctionRate, point.messyRate]))
  const ceiling = Math.ceil(highest * 5) / 5
  const y = (rate: number): number => BOTTOM - (rate / ceiling) * (BOTTOM - TOP)
  const points = series.map((point, index) => ({
    ...point,
    x: LEFT + (index / (series.length - 1)) * (RIGHT - LEFT),
  }))
  const lines = LINES.map(([name, rate, count]) => ({
    name,
    // A group with no answered turn has no rate, which is not a rate of zero.
    dots: points.filter((point) => point[count] > 0).map((point) => ({ ...point, rate: point[rate] })),
  }))
  const spoken = lines.map(
    ({ name, dots }) => `${t(`rate.${name}`)}: ${dots.map(({ rate }) => formatRate(rate)).join(', ')}`,
  )
  return (
    <div>
      <svg className="tc-chart" viewBox="0 0 520 104" role="img" aria-label={joined(...spoken)}>
        {[0, ceiling / 2, ceiling].map((rate) => (
          <g key={rate}>
            <line x1={LEFT} x2={RIGHT} y1={y(rate)} y2={y(rate)} />
            <text x={LEFT - 8} y={y(rate) + 4} textAnchor="end">
              {formatRate(rate)}
            </text>
          </g>
        ))}
        {lines.map(({ name, dots }) => (
          <g key={name} data-series={name}>
            <polyline points={dots.map(({ x, rate }) => `${x},${y(rate)}`).join(' ')} />
            {dots.map(({ x, rate, endedAt }) => (
              <circle key={x} cx={x} cy={y(rate)} r={3}>
                <title>{joined(formatDay(endedAt), t(`rate.${name}`), formatRate(rate))}</title>
              </circle>
            ))}
          </g>
        ))}
      </svg>
      <div className="tc-axis tc-hint tc-legend">
        <span>{formatDay(series[0]?.endedAt ?? 0)}</span>
        <span className="tc-row">
          <i data-series="corrections" />
          {t('rate.corrections')}
          <i data-series="messy" />
          {t('rate.messy')}
        </span>
        <span>{formatDay(series.at(-1)?.endedAt ?? 0)}</span>
      </div>
    </div>
  )
}

export function Trend(): ReactNode {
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
              <Hint>{sentences(t, t('trend.point', { n: window }), t('trend.caveat'))}</Hint>
            </>
          ) : (
            <>
              <progress aria-label={t('trend')} value={turns} max={2 * window} />
              <Hint>{describeShortfall(t, trend)}</Hint>
            </>
          )
        }
      </Loaded>
    </Group>
  )
}
