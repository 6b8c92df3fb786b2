import { useState } from 'react'
import type { ReactNode } from 'react'
import { formatUsd } from '../../../core/base/i18n/format.ts'
import type { Success } from '../../../core/operations/table.ts'
import type { DayPoint } from '../../../core/usage/report.ts'
import { Group } from '../../ui/group.tsx'
import { Segmented } from '../../ui/segmented.tsx'
import { counted, formatDay, joined } from '../../words/phrases.ts'
import { useT } from '../../words/use-t.ts'

export function DailyChart({ usage }: { usage: Success<'usage'> }): ReactNode {
  const t = useT()
  const [span, setSpan] = useState<'series7' | 'series30'>('series30')
  const [pointed, setPointed] = useState('')
  const series = usage[span]
  const highest = series.reduce((a, b) => (b.usdKnown > a.usdKnown ? b : a))
  const shown = series.find(({ day }) => day === pointed)
  // A day whose calls have no known price shows their number, and no sum that could read as free.
  const describe = ({ day, usdKnown, billedCalls }: DayPoint): string =>
    joined(formatDay(t, day), usdKnown > 0 && formatUsd(usdKnown), counted(t, 'billedCall', billedCalls))
  const spoken = series.filter(({ billedCalls }) => billedCalls > 0).map(describe)
  return (
    <Group
      title={t('usage.daily')}
      aside={
        <Segmented
          label={t('usage.daily')}
          value={span}
          options={[
            ['series7', t('period.7d')],
            ['series30', t('period.30d')],
          ]}
          onChange={setSpan}
        />
      }
    >
      <div
        className="tc-bars"
        role="img"
        aria-label={spoken.join('; ') || t('usage.noSpend')}
        onPointerLeave={() => setPointed('')}
      >
        {series.map(({ day, usdKnown }) => (
          <div key={day} onPointerEnter={() => setPointed(day)}>
            {usdKnown > 0 && <div style={{ height: `${(usdKnown / highest.usdKnown) * 100}%` }} />}
          </div>
        ))}
      </div>
      <div className="tc-axis tc-hint">
        <span>{formatDay(t, series[0]?.day ?? 0)}</span>
        <span>
          {shown
            ? describe(shown)
            : highest.usdKnown > 0
              ? t('usage.highest', { day: describe(highest) })
              : t('usage.noSpend')}
        </span>
        <span>{formatDay(t, series.at(-1)?.day ?? 0)}</span>
      </div>
    </Group>
  )
}
