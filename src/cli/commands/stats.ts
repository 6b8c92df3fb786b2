import type { Command } from '../command.ts'
import { isoTime } from '../render/time.ts'
import { describeShortfall, measuresOf } from '../views/trend.ts'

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
                { title: '' },
                { title: t('trend.first', { window: trend.window }), right: true },
                { title: t('trend.latest', { window: trend.window }), right: true },
                { title: t('trend.lately'), shed: 1 },
              ],
              rows: measuresOf(t, trend).map(({ name, early, recent, chart }) => [
                name,
                early,
                recent,
                { text: chart, style: 'cyan' },
              ]),
            }),
            ...screen.text(t('trend.caveat'), 'dim'),
          ]
        : screen.text(describeShortfall(t, trend)),
    csv: () => [
      ['endedAt', ...names],
      ...trend.series.map((point) => [isoTime(point.endedAt), ...names.map((name) => point[name])]),
    ],
  }
}
