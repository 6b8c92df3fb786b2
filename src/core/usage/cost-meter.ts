import * as z from 'zod'
import type { Rates } from '../base/settings.ts'
import type { MeterPrices } from '../context/prices-port.ts'
import { PEAK_WINDOWS } from './price-cards.ts'

const rate = z.number().nonnegative()
const perUsdRate = z.number().positive().optional().catch(undefined)
const rates = z.object({ cacheHit: rate, cacheMiss: rate, output: rate })

/** Skips entries that do not match the schema, such as the string `unpriced`. */
function entries<T>(schema: z.ZodType<T>): z.ZodType<[string, T][]> {
  return z
    .record(z.string(), schema.optional().catch(undefined))
    .catch({})
    .transform((record) =>
      Object.entries(record).filter((entry): entry is [string, T] => entry[1] !== undefined),
    )
}

/** Another provider's price, which is always in dollars. */
const providerRates = z
  .object({ input: rate, cachedInput: rate.optional(), output: rate })
  .transform(({ input, cachedInput = input, output }) => ({
    cacheHit: cachedInput,
    cacheMiss: input,
    output,
  }))

const state = z.object({
  config: z.object({
    peakEnabled: z.boolean().catch(true),
    peakEffectiveAt: z.string().catch(''),
    peakWindows: z.array(z.object({ start: z.number(), end: z.number() })).catch([...PEAK_WINDOWS]),
    /** The currency on display, which `exchangeRate` is for. It may differ from `prices.currency`. */
    currency: z.string().catch('CNY'),
    exchangeRate: perUsdRate,
    fxRates: z.object({ CNY: perUsdRate }).optional().catch(undefined),
    prices: z.object({
      currency: z.string().catch('USD'),
      models: entries(rates.extend({ offPeak: rates.optional(), peak: rates.optional() })),
      providers: entries(z.object({ models: entries(providerRates) })),
    }),
  }),
})

/** Returns undefined if the plugin's state holds no usable price. */
export function readMeterPrices(answer: unknown): MeterPrices | undefined {
  const config = state.safeParse(answer).data?.config
  if (!config) return undefined
  const yuanPerUsd = (config.currency === 'CNY' ? config.exchangeRate : undefined) ?? config.fxRates?.CNY
  const perUsd = config.prices.currency === 'CNY' ? yuanPerUsd : 1
  const prices: MeterPrices = {
    models: new Map(),
    providers: new Map(),
    peakEnabled: config.peakEnabled,
    peakFrom: Date.parse(config.peakEffectiveAt) || 0,
    peakWindows: config.peakWindows,
  }
  if (perUsd) {
    const inUsd = (own: Rates): Rates => ({
      cacheHit: own.cacheHit / perUsd,
      cacheMiss: own.cacheMiss / perUsd,
      output: own.output / perUsd,
    })
    for (const [id, model] of config.prices.models) {
      prices.models.set(id, {
        flat: inUsd(model),
        offPeak: inUsd(model.offPeak ?? model),
        peak: inUsd(model.peak ?? model),
      })
    }
  }
  for (const [provider, { models }] of config.prices.providers)
    if (models.length > 0) prices.providers.set(provider, new Map(models))
  return prices.models.size + prices.providers.size > 0 ? prices : undefined
}
