import { zoneName } from '../../core/base/calendar.ts'
import { listedPrices, ownPrices } from '../../core/operations/views/pricing.ts'
import { nameOf } from '../../core/operations/views/sentences.ts'
import { csvOf } from '../cli.ts'
import type { Command } from '../cli.ts'
import { formatTime } from '../render/format.ts'
import { describePrices } from '../views/usage.ts'

export const pricing: Command = async (cli, _args, { at }) => {
  const { t } = cli
  const answer = await cli.ask('pricing', { at })
  const { tierNow } = answer.pricing
  const cards = [
    ...listedPrices(answer.pricing),
    ...ownPrices(answer.pricing.own).map((price) => ({
      ...price,
      model: `${price.provider}/${price.model}`,
      tier: 'flat',
      applies: true,
    })),
  ]
  const keys = ['cacheHit', 'cacheMiss', 'output'] as const
  return {
    json: answer,
    text: (screen) => [
      ...screen.fields([
        [t('field.at'), `${formatTime(answer.pricing.at)} (${zoneName()})`],
        [t('column.tier'), nameOf(t, 'tier', tierNow)],
        [t('column.source'), describePrices(t, answer.pricing)],
      ]),
      ...screen.section(
        t('pricing.rates'),
        screen.table({
          columns: [
            { title: t('by.model'), min: 17 },
            { title: t('column.tier') },
            ...(['pricing.cached', 'column.input', 'column.output'] as const).map((key) => ({
              title: t(key),
              right: true,
            })),
          ],
          rows: cards.map((card) =>
            [card.model, nameOf(t, 'tier', card.tier), ...keys.map((key) => String(card[key]))].map(
              (text) => ({
                text,
                style: card.applies ? undefined : 'dim',
              }),
            ),
          ),
        }),
      ),
    ],
    csv: () => csvOf(['model', 'tier', ...keys], cards),
  }
}
