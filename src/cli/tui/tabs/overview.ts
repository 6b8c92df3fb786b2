import { formatSpend } from '../../../core/base/i18n/format.ts'
import { describeShortfall, measuresOf } from '../../../core/operations/views/trend.ts'
import { meter, sparkline } from '../../render/charts.ts'
import type { Field } from '../../render/screen.ts'
import { pad } from '../../render/text.ts'
import { nextStep, readStatus, statusFields } from '../../views/status.ts'
import type { Tab, View } from '../page.ts'

export const overviewTab = (): Tab => ({
  name: 'tab.overview',
  async load(cli) {
    const { t } = cli
    const status = await readStatus(cli)
    const { trend } = await cli.ask('stats', {})
    const { series30, last30, limits } = status.usage
    const view: View = (screen) => {
      const stretch = (chart: string): string =>
        chart.replace(/./g, (level) => level.repeat(screen.width >= 100 ? 2 : 1))
      const gauges = (['daily', 'monthly'] as const).flatMap((period): Field[] => {
        const { limit, spent, level } = limits[period]
        const text = `${stretch(meter(spent / limit, 30))}  ${Math.floor((spent / limit) * 100)}%`
        return limit > 0
          ? [
              [
                t(`tui.${period}`),
                { text, style: level === 'none' ? 'green' : level === 'warn' ? 'yellow' : 'red' },
              ],
            ]
          : []
      })
      const spend = `${stretch(sparkline(series30.map(({ usdKnown }) => usdKnown)))}  ${formatSpend(last30)}`
      const measures = measuresOf(t, trend).map(({ name, early, recent, series }): Field => [
        name,
        `${pad(early, 6, true)} → ${pad(recent, 6)}  ${stretch(sparkline(series))}`,
      ])
      return [
        ...screen.fields([
          ...statusFields(t, status),
          [t('tui.last30'), { text: spend, style: 'cyan' }],
          ...gauges,
        ]),
        ...screen.section(
          trend.enough ? t('tui.trendOf', { window: trend.window }) : t('tui.trend'),
          trend.enough ? screen.fields(measures) : screen.text(describeShortfall(t, trend)),
        ),
        '',
        ...screen.item(`${t('next')} `, nextStep(t, status), undefined, 'cyan'),
      ]
    }
    const paused = !status.config.paused
    const run = async (): Promise<string> => {
      await cli.ask('config', { patch: { paused }, strict: true })
      return t(paused ? 'halted.paused' : 'config.resumed')
    }
    return {
      head: { title: 'Tacit', view },
      actions: [{ key: 'p', label: paused ? 'key.pause' : 'key.resume', step: { run } }],
    }
  },
})
