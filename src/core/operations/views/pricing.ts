import type { Route } from '../../base/route.ts'
import type { OwnPrices, Rates } from '../../base/settings.ts'
import type { Pricing } from '../../usage/pricing.ts'

export interface PriceRow extends Rates {
  model: string
  tier: 'flat' | 'offPeak' | 'peak'
  /** It holds at the moment that was asked about. */
  applies: boolean
}

/** The list prices. A model whose two tiers are the same has one row. */
export function listedPrices({ rates, tierNow }: Pricing): PriceRow[] {
  return Object.entries(rates).flatMap(([model, tiers]): PriceRow[] =>
    JSON.stringify(tiers.offPeak) === JSON.stringify(tiers.peak)
      ? [{ model, tier: 'flat', applies: true, ...tiers.peak }]
      : (['offPeak', 'peak'] as const).map((tier) => ({
          model,
          tier,
          applies: tier === tierNow,
          ...tiers[tier],
        })),
  )
}

export function ownPrices(own: OwnPrices): (Route & Rates)[] {
  return Object.entries(own).flatMap(([provider, models]) =>
    Object.entries(models).map(([model, rates]) => ({ provider, model, ...rates })),
  )
}
