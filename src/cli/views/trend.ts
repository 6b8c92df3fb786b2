import { formatCount, formatRate } from '../../core/base/i18n/format.ts'
import type { Trend, TrendWindow } from '../../core/review/trend.ts'
import type { T } from '../i18n/words.ts'
import { sparkline } from '../render/charts.ts'

export interface Measure {
  name: string
  early: string
  recent: string
  chart: string
}

export function measuresOf(t: T, { early, recent, series }: Trend): Measure[] {
  const measure = (
    key: 'correctionRate' | 'messyRate' | 'tokensPerTurn',
    format: (window: TrendWindow) => string,
  ): Measure => ({
    name: t(`measure.${key}`),
    early: format(early),
    recent: format(recent),
    chart: sparkline(series.map((window) => window[key])),
  })
  return [
    measure('correctionRate', ({ answered, correctionRate }) =>
      formatRate(answered > 0 ? correctionRate : null),
    ),
    measure('messyRate', ({ messyRate }) => formatRate(messyRate)),
    measure('tokensPerTurn', ({ tokensPerTurn }) => formatCount(tokensPerTurn)),
  ]
}

export const describeShortfall = (t: T, { turns, window }: Trend): string =>
  t('trend.tooFew', { turns, needed: 2 * window })
