import { formatCount, formatRate } from '../../base/i18n/format.ts'
import type { Trend, TrendWindow } from '../../review/trend.ts'
import type { T } from './parts.ts'

export interface Measure {
  name: string
  early: string
  recent: string
  /** Its value in each window, the oldest first. */
  series: number[]
}

export function measuresOf(t: T, { early, recent, series }: Trend): Measure[] {
  const measure = (
    name: string,
    key: 'correctionRate' | 'messyRate' | 'tokensPerTurn',
    format: (window: TrendWindow) => string,
  ): Measure => ({
    name,
    early: format(early),
    recent: format(recent),
    series: series.map((window) => window[key]),
  })
  return [
    measure(t('rate.corrections'), 'correctionRate', ({ answered, correctionRate }) =>
      formatRate(answered > 0 ? correctionRate : null),
    ),
    measure(t('rate.messy'), 'messyRate', ({ messyRate }) => formatRate(messyRate)),
    measure(t('trend.tokens'), 'tokensPerTurn', ({ tokensPerTurn }) => formatCount(tokensPerTurn)),
  ]
}

export const describeShortfall = (t: T, { turns, window }: Trend): string =>
  t('trend.tooFew', { turns, needed: 2 * window })
