import { sentences } from '../../core/operations/views/parts.ts'
import { describeShortfall, measuresOf } from '../../core/operations/views/trend.ts'
import type { Command } from '../command.ts'
import { sparkline } from '../render/charts.ts'
import { isoTime } from '../render/time.ts'

export const stats: Command = async (cli, _args, { window }) => {
  const { t } = cli
  const answer = await cli.ask('stats', { window })
  const { trend } = answer
  const names = ['n', 'answered', 'correctionRate', 'messyRate', 'tokensPerTurn'] as const
  return {
    json: answer,
    text: (screen) =>
      trend.enough
        ? [
            ...screen.table({
              columns: [
                { title: '', min: 10 },
                { title: t('trend.first', { n: trend.window }), right: true, min: 6 },
                { title: t('trend.latest', { n: trend.window }), right: true, min: 6 },
                { title: t('trend.lately'), shed: 1 },
              ],
              rows: measuresOf(t, trend).map(({ name, early, recent, series }) => [
                name,
                early,
                recent,
                { text: sparkline(series), style: 'cyan' },
              ]),
            }),
            ...screen.text(t('trend.caveat'), 'dim'),
          ]
        : screen.text(sentences(t, describeShortfall(t, trend), t('trend.scan'))),
    csv: () => [
      ['endedAt', ...names],
      ...trend.series.map((point) => [isoTime(point.endedAt), ...names.map((name) => point[name])]),
    ],
  }
}
