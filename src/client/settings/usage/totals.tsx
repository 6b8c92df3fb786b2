import type { ReactNode } from 'react'
import { formatSpend, formatUsd } from '../../../core/base/i18n/format.ts'
import { unknownCalls } from '../../../core/base/totals.ts'
import type { Success } from '../../../core/operations/table.ts'
import { explainAssumed } from '../../../core/operations/views/usage.ts'
import { Notice } from '../../ui/notice.tsx'
import { counted, formatDay, joined, tokenSplit } from '../../words/phrases.ts'
import { useT } from '../../words/use-t.ts'
import { Tile } from '../tile.tsx'

const PERIODS = [
  ['today', 'today'],
  ['last7', '7d'],
  ['last30', '30d'],
  ['month', 'month'],
  ['lifetime', 'all'],
] as const
const GAUGES = [
  ['limits', 'daily'],
  ['limits', 'monthly'],
  ['warnings', 'daily'],
  ['warnings', 'monthly'],
] as const

export function Totals({ usage }: { usage: Success<'usage'> }): ReactNode {
  const t = useT()
  const { auto, lifetime, trackingSince, zone } = usage
  const assumed = [
    ['today', explainAssumed(t, usage.limits.daily, usage.today)],
    ['month', explainAssumed(t, usage.limits.monthly, usage.month)],
  ] as const
  return (
    <div className="tc-stack tc-tight">
      {GAUGES.map(([kind, span]) => {
        const { level, spent, limit } = usage[kind][span]
        return (
          level !== 'none' && (
            <Notice key={kind + span} tone={level === 'warn' ? 'warn' : 'bad'}>
              {t(`${kind}.${span}`, { spent: formatUsd(spent), limit: formatUsd(limit) })}
            </Notice>
          )
        )
      })}
      <div className="tc-tiles">
        {PERIODS.map(([key, range]) => (
          <Tile key={key} name={t(`period.${range}`)} value={formatSpend(usage[key])}>
            <span className="tc-hint">{counted(t, 'call', usage[key].attempts)}</span>
            <span className="tc-hint">{tokenSplit(t, usage[key].tokens)}</span>
          </Tile>
        ))}
        <Tile name={t('usage.cap')} value={`${auto.today} / ${auto.budget}`}>
          <progress aria-label={t('usage.cap')} value={auto.today} max={auto.budget || 1} />
        </Tile>
      </div>
      {assumed.map(
        ([period, text]) =>
          text && (
            <p key={period} className="tc-hint">
              {joined(t(`period.${period}`), text)}
            </p>
          ),
      )}
      <p className="tc-hint">
        {trackingSince > 0 && t('usage.since', { day: formatDay(t, trackingSince) }) + t('space')}
        {t('usage.zone', { zone })}
        {unknownCalls(lifetime) > 0 && t('space') + t('usage.unknownMark')}
      </p>
    </div>
  )
}
