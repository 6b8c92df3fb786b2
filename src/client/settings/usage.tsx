import { useState } from 'react'
import type { ReactNode } from 'react'
import { formatSpend, formatUsd } from '../../core/base/i18n/format.ts'
import { unknownCalls } from '../../core/base/totals.ts'
import type { Input, Success } from '../../core/operations/table.ts'
import { describeCondition } from '../../core/operations/views/condition.ts'
import { bucketName, explainAssumed } from '../../core/operations/views/usage.ts'
import { RANGES, RUN_STATUSES, RUN_TYPES } from '../../core/records/usage/kinds.ts'
import type { Range } from '../../core/records/usage/kinds.ts'
import type { DayPoint } from '../../core/usage/report.ts'
import { POLL_MS, useQuery } from '../api.ts'
import { Segmented, Select } from '../ui/controls.tsx'
import { Group, Hint, Hints, Tile } from '../ui/layout.tsx'
import { Loaded, Notice } from '../ui/notices.tsx'
import { counted, formatDay, joined, t, tokenSplit } from '../words/phrases.ts'
import { useTacitState } from './state.tsx'
import { Breakdown, Runs } from './usage-details.tsx'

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

function Totals({ usage }: { usage: Success<'usage'> }): ReactNode {
  const { auto, lifetime, trackingSince, zone } = usage
  const { condition } = useTacitState()
  const assumed = (['today', 'month'] as const).flatMap((period) => {
    const text = explainAssumed(t, usage.limits[period === 'today' ? 'daily' : 'monthly'], usage[period])
    return text ? joined(t(`period.${period}`), text) : []
  })
  return (
    <div className="tc-stack tc-tight">
      {condition.kind === 'at-limit' && <Notice tone="bad">{describeCondition(t, condition).text}</Notice>}
      {GAUGES.map(([kind, span]) => {
        const { level, spent, limit } = usage[kind][span]
        return (
          level !== 'none' &&
          !(kind === 'limits' && condition.kind === 'at-limit') && (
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
            <span className="tc-hint">{tokenSplit(usage[key].tokens)}</span>
          </Tile>
        ))}
        <Tile name={t('usage.cap')} value={`${auto.today} / ${auto.budget}`}>
          <progress aria-label={t('usage.cap')} value={auto.today} max={auto.budget || 1} />
        </Tile>
      </div>
      <Hints lines={assumed} />
      <Hint>
        {trackingSince > 0 && t('usage.since', { day: formatDay(trackingSince, zone) }) + t('space')}
        {t('usage.zone', { zone })}
        {unknownCalls(lifetime) > 0 && t('space') + t('usage.unknownMark')}
      </Hint>
    </div>
  )
}

function DailyChart({ usage }: { usage: Success<'usage'> }): ReactNode {
  const [span, setSpan] = useState<'series7' | 'series30'>('series30')
  const [pointed, setPointed] = useState('')
  const series = usage[span]
  const highest = series.reduce((a, b) => (b.usdKnown > a.usdKnown ? b : a))
  const shown = series.find(({ day }) => day === pointed)
  // A day whose calls have no known price shows their number, and no sum that could read as free.
  const describe = ({ day, usdKnown, billedCalls }: DayPoint): string =>
    joined(formatDay(day), usdKnown > 0 && formatUsd(usdKnown), counted(t, 'billedCall', billedCalls))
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
        <span>{formatDay(series[0]?.day ?? 0)}</span>
        <span>
          {shown
            ? describe(shown)
            : highest.usdKnown > 0
              ? t('usage.highest', { day: describe(highest) })
              : t('usage.noSpend')}
        </span>
        <span>{formatDay(series.at(-1)?.day ?? 0)}</span>
      </div>
    </Group>
  )
}

type Filters = Pick<Input<'usage'>, 'type' | 'status' | 'model' | 'workspace'> & {
  range: Range
  page: number
}

interface FilterBarProps {
  usage: Success<'usage'>
  filters: Filters
  onChange: (changed: Partial<Filters>) => void
}

function FilterBar({ usage, filters, onChange }: FilterBarProps): ReactNode {
  const plain = (names: string[]): [string, string][] =>
    [...new Set(names.filter(Boolean))].toSorted().map((name) => [name, name])
  const choices = {
    type: RUN_TYPES.map((type) => [type, t(`run.${type}`)] as const),
    status: RUN_STATUSES.map((status) => [status, t(`runStatus.${status}`)] as const),
    model: plain(Object.keys({ ...usage.byModel, ...usage.selected.by.model })),
    workspace: usage.workspaces.map((name) => [name, bucketName(t, 'workspace', name)] as const),
  }
  return (
    <div className="tc-row tc-filters">
      <Select
        label={t('period')}
        value={filters.range}
        options={RANGES.map((range) => [range, t(`period.${range}`)])}
        onChange={(range) => onChange({ range })}
      />
      {(['type', 'status', 'model', 'workspace'] as const).map((name) => (
        <Select
          key={name}
          label={t(name === 'status' ? 'column.status' : `by.${name}`)}
          value={filters[name] ?? ''}
          options={[['', t(`any.${name}`)], ...choices[name]]}
          onChange={(value) => onChange({ [name]: value || undefined })}
        />
      ))}
    </div>
  )
}

const PAGE_SIZE = 10

export function Usage(): ReactNode {
  const [filters, setFilters] = useState<Filters>({ range: '30d', page: 1 })
  const { page } = filters
  const show = (changed: Partial<Filters>): void => setFilters({ ...filters, page: 1, ...changed })
  const read = useQuery('usage', { ...filters, pageSize: PAGE_SIZE }, POLL_MS)
  // The current page may no longer exist, as after the usage is cleared.
  const pages = Math.max(1, Math.ceil((read.data?.runs.total ?? 0) / PAGE_SIZE))
  if (read.data && page > pages) show({ page: pages })
  return (
    <Loaded read={read}>
      {(usage) => (
        <>
          <Totals usage={usage} />
          <DailyChart usage={usage} />
          <Group title={t('usage.details')}>
            <FilterBar usage={usage} filters={filters} onChange={show} />
            <div className="tc-stack" aria-busy={read.stale}>
              {(usage.selected.totals.attempts > 0 || usage.selected.incomplete) && (
                <Breakdown selected={usage.selected} />
              )}
              <Runs usage={usage} page={page} pages={pages} onPage={(page) => show({ page })} />
            </div>
          </Group>
        </>
      )}
    </Loaded>
  )
}
