import { formatSpend } from '../../../core/base/i18n/format.ts'
import { describeShortfall, measuresOf } from '../../../core/operations/views/trend.ts'
import type { Trend } from '../../../core/review/trend.ts'
import { pause, resume } from '../../commands/config.ts'
import type { T } from '../../i18n/words.ts'
import { meter, sparkline } from '../../render/format.ts'
import type { Block, Field } from '../../render/layout.ts'
import { cyan } from '../../render/style.ts'
import { nextBlock, readStatus, statusFields } from '../../views/status.ts'
import type { Status } from '../../views/status.ts'
import { perform } from '../page.ts'
import type { Load } from '../page.ts'

const GAUGE_STYLES = { none: 'green', warn: 'yellow', exceeded: 'red' } as const
/** The columns that the labels take, and the figure after a chart. */
const BESIDE_CHART = 26

/** The latest values that fit `room`, each two columns wide if all of them fit that way. */
function chart(values: number[], room: number): string {
  const line = sparkline(values.slice(-room))
  return room >= 60 ? line.replace(/./g, '$&$&') : line
}

function spendFields(t: T, { series30, last30, limits }: Status['usage'], room: number): Field[] {
  const days = series30.map(({ usdKnown }) => usdKnown)
  const gauges = (['daily', 'monthly'] as const).map((period): Field => {
    const { limit, spent, level } = limits[period]
    return [
      t(`tui.${period}`),
      limit > 0 && {
        text: `${meter(spent / limit, room >= 60 ? 60 : Math.min(30, room))}  ${Math.floor((spent / limit) * 100)}%`,
        style: GAUGE_STYLES[level],
      },
    ]
  })
  return [[t('period.30d'), cyan(`${chart(days, room)}  ${formatSpend(last30)}`)], ...gauges]
}

function trendBlock(t: T, trend: Trend, room: number): Block {
  if (!trend.enough) return { title: t('trend'), blocks: [describeShortfall(t, trend)] }
  const fields = measuresOf(t, trend).map(({ name, early, recent, series }): Field => [
    name,
    `${chart(series, Math.max(1, room - 8))}  ${early} → ${recent}`,
  ])
  const span = `${t('trend.first', { n: trend.window })} → ${t('trend.latest', { n: trend.window })}`
  return { title: t('named', { name: t('trend'), text: span }), blocks: [{ fields }] }
}

export const statusTab: Load = async (cli) => {
  const { t } = cli
  const status = await readStatus(cli)
  const { trend } = await cli.ask('stats', {})
  const blocks = (width: number): Block[] => [
    { fields: [...statusFields(t, status), ...spendFields(t, status.usage, width - BESIDE_CHART)] },
    trendBlock(t, trend, width - BESIDE_CHART),
    nextBlock(t, status),
  ]
  const { paused } = status.config
  return {
    head: { title: 'Tacit', blocks },
    actions: [
      { key: 'p', label: paused ? 'key.resume' : 'key.pause', step: perform(cli, paused ? resume : pause) },
    ],
  }
}
