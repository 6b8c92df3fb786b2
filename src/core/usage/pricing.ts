import { DAY_MS } from '../base/calendar.ts'
import { OFFICIAL_PROVIDER, isOfficial } from '../base/route.ts'
import type { Route } from '../base/route.ts'
import type { OwnPrices, Rates } from '../base/settings.ts'
import type { Tokens } from '../base/totals.ts'
import type { Fallback, PricesPort, Tier } from '../context/prices-port.ts'
import type { Tacit } from '../context/tacit.ts'
import { settingsOf } from '../records/settings/settings.ts'
import {
  ASSUMED_RATES,
  FLASH_MODELS,
  PRICED_MODELS,
  PRICES_AS_OF,
  bundledRates,
  tierAt,
} from './price-cards.ts'
import { tableRates } from './price-table.ts'

export interface Quote {
  source: 'user' | 'costMeter' | 'bundled' | 'table'
  tier: Tier | 'flat'
  rates: Rates
  asOf: string
}

export function costOf(tokens: Tokens, rates: Rates): number {
  const input =
    tokens.inputTokens * rates.cacheMiss +
    tokens.cacheReadTokens * rates.cacheHit +
    tokens.cacheWriteTokens * (rates.cacheWrite ?? rates.cacheMiss)
  return (input + tokens.outputTokens * rates.output) / 1e6
}

/** The cost if every input token is billed at the dearest of its three rates. */
export const worstCostOf = (input: number, output: number, rates: Rates): number =>
  (input * Math.max(rates.cacheMiss, rates.cacheHit, rates.cacheWrite ?? 0) + output * rates.output) / 1e6

type Card = Omit<Quote, 'rates'> & Record<Tier, Rates>

function cardFor(
  own: OwnPrices,
  { prices: meter, refreshedAt }: PricesPort,
  { provider, model }: Route,
  time: number,
  listed = tableRates,
): Card | undefined {
  const official = isOfficial(provider)
  const names = FLASH_MODELS.includes(model) ? [model, ...FLASH_MODELS] : [model]
  const find = <T>(lookUp: (name: string) => T | undefined): T | undefined => names.map(lookUp).find(Boolean)
  const flat = (source: Quote['source'], rates: Rates, asOf: string): Card => ({
    source,
    tier: 'flat',
    offPeak: rates,
    peak: rates,
    asOf,
  })

  const ownRates = find((name) =>
    Object.hasOwn(own[provider] ?? {}, name) ? own[provider]?.[name] : undefined,
  )
  if (ownRates) return flat('user', ownRates, '')
  if (meter) {
    const asOf = new Date(refreshedAt).toISOString()
    const tiers = official ? find((name) => meter.models.get(name)) : undefined
    if (tiers && meter.peakEnabled && time >= meter.peakFrom) {
      const { offPeak, peak } = tiers
      return { source: 'costMeter', tier: tierAt(time, meter.peakWindows), offPeak, peak, asOf }
    }
    const rates = tiers?.flat ?? find((name) => meter.providers.get(provider)?.get(name))
    if (rates) return flat('costMeter', rates, asOf)
  }
  const isDeepSeeks = PRICED_MODELS.includes(model)
  const rates = official && isDeepSeeks ? undefined : listed({ provider, model }, time)
  if (rates) return flat('table', rates, '')
  const bundled = bundledRates(model, time)
  return bundled && { source: 'bundled', tier: tierAt(time), ...bundled, asOf: PRICES_AS_OF }
}

/**
 * The price of a call that starts at `time`: the user's own, else dsh-cost-meter's, else DeepSeek's card for its own
 * API, else the table's. `listed` stands in for the table.
 */
export function quoteFor(
  own: OwnPrices,
  source: PricesPort,
  route: Route,
  time: number,
  listed?: typeof tableRates,
): Quote | null {
  const card = cardFor(own, source, route, time, listed)
  if (!card) return null
  const { peak, offPeak, ...quote } = card
  return { ...quote, rates: quote.tier === 'peak' ? peak : offPeak }
}

/** What a call on this route would count for now. */
export const ratesFor = (tacit: Tacit, route: Route): Rates =>
  quoteFor(settingsOf(tacit).prices, tacit.prices, route, tacit.now())?.rates ?? ASSUMED_RATES

export interface Pricing {
  source: Quote['source']
  asOf: string
  /** Null for the user's own rates, which have no date. */
  ageDays: number | null
  refreshedAt: number
  /** The moment that `tierNow` and `rates` are for. */
  at: number
  tierNow: Quote['tier']
  fallback: Fallback
  /** On the official route. */
  rates: Record<string, Record<Tier, Rates>>
  own: OwnPrices
}

export function pricingAt(tacit: Tacit, at: number): Pricing {
  const { prices: own, model: chosen } = settingsOf(tacit)
  const cards = new Map(
    PRICED_MODELS.map((model) => [
      model,
      cardFor(own, tacit.prices, { provider: OFFICIAL_PROVIDER, model }, at),
    ]),
  )
  const {
    source = 'bundled',
    asOf = PRICES_AS_OF,
    tier = tierAt(at),
  } = cards.get(chosen) ?? cards.get('deepseek-v4-flash') ?? {}
  return {
    source,
    asOf,
    ageDays: asOf ? Math.max(0, Math.floor((tacit.now() - Date.parse(asOf)) / DAY_MS)) : null,
    refreshedAt: tacit.prices.refreshedAt,
    at,
    tierNow: tier,
    fallback: tacit.prices.fallback,
    rates: Object.fromEntries(
      [...cards].flatMap(([model, card]) =>
        card ? [[model, { offPeak: card.offPeak, peak: card.peak }]] : [],
      ),
    ),
    own,
  }
}
