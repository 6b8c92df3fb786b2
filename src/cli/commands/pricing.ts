import { zoneName } from '../../core/base/calendar.ts'
import { listedPrices, ownPrices } from '../../core/operations/views/pricing.ts'
import { nameOf } from '../../core/operations/views/sentences.ts'
import { csvOf } from '../cli.ts'
import type { Command } from '../cli.ts'
import { formatTime } from '../render/format.ts'
import { gridOf } from '../render/layout.ts'
import type { Field } from '../render/layout.ts'
import { dim } from '../render/style.ts'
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
  const grid = gridOf(cards, [
    { title: t('by.model'), min: 17, cell: ({ model }) => model },
    { title: t('column.tier'), cell: ({ tier }) => nameOf(t, 'tier', tier) },
    { title: t('pricing.cached'), right: true, cell: ({ cacheHit }) => cacheHit },
    { title: t('column.input'), right: true, cell: ({ cacheMiss }) => cacheMiss },
    { title: t('column.output'), right: true, cell: ({ output }) => output },
  ])
  const rows = grid.rows.map((row, index) =>
    cards[index]?.applies ? row : row.map((cell) => `${cell as string | number}`).map(dim),
  )
  const fields: Field[] = [
    [t('field.at'), `${formatTime(answer.pricing.at)} (${zoneName()})`],
    [t('column.tier'), nameOf(t, 'tier', tierNow)],
    [t('column.source'), describePrices(t, answer.pricing)],
  ]
  return {
    json: answer,
    text: [{ fields }, { title: t('pricing.rates'), blocks: [{ ...grid, rows }] }],
    csv: csvOf(['model', 'tier', 'cacheHit', 'cacheMiss', 'output'], cards),
  }
}
