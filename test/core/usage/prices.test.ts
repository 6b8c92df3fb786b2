import { describe, expect, test, vi } from 'vitest'
import { excerptLimits } from '../../../src/core/timeline/digest.ts'
import { PriceSource } from '../../../src/core/usage/price-source.ts'
import { quoteFor } from '../../../src/core/usage/pricing.ts'
import { CALL_USD, USAGE, createWorld } from '../../support/world.ts'

const OFFICIAL = { provider: 'deepseek-official', model: 'deepseek-v4-flash' }
const quoteAt = (time, route = OFFICIAL) => quoteFor({}, new PriceSource(), route, Date.parse(time))

test.each([
  ['2026-09-10T03:59:59Z', 'peak', 0.44],
  ['2026-09-10T04:00:00Z', 'offPeak', 0.15],
  ['2026-12-23T00:59:59Z', 'offPeak', 0.15],
  ['2026-12-23T01:00:00Z', 'peak', 0.3],
  ['2026-12-23T09:59:59Z', 'peak', 0.3],
  ['2026-12-23T10:00:00Z', 'offPeak', 0.15],
  // A Saturday before the weekend rule, the first Sunday under it, and a make-up working Saturday.
  ['2026-08-22T02:00:00Z', 'peak', 0.44],
  ['2026-08-23T02:00:00Z', 'offPeak', 0.22],
  ['2026-10-10T02:00:00Z', 'offPeak', 0.15],
  // Holidays, and a weekday past the end of the calendar.
  ['2026-09-25T02:00:00Z', 'offPeak', 0.15],
  ['2026-10-07T07:00:00Z', 'offPeak', 0.15],
  ['2027-01-01T02:00:00Z', 'offPeak', 0.15],
  ['2027-02-04T02:00:00Z', 'peak', 0.3],
  ['2027-02-05T02:00:00Z', 'offPeak', 0.15],
  ['2027-02-12T02:00:00Z', 'offPeak', 0.15],
  ['2027-04-05T02:00:00Z', 'offPeak', 0.15],
  ['2027-05-05T02:00:00Z', 'offPeak', 0.15],
  ['2027-05-06T02:00:00Z', 'peak', 0.3],
  ['2027-06-09T02:00:00Z', 'offPeak', 0.15],
  ['2027-09-15T02:00:00Z', 'offPeak', 0.15],
  ['2027-10-07T02:00:00Z', 'offPeak', 0.15],
  ['2028-01-26T02:00:00Z', 'peak', 0.3],
])('%s is %s at $%f', (time, tier, cacheMiss) => {
  expect(quoteAt(time)).toMatchObject({ source: 'bundled', asOf: '2026-12-08', tier, rates: { cacheMiss } })
})

test('the Pro card has its own rates', () => {
  expect(quoteAt('2026-12-23T12:00Z', { ...OFFICIAL, model: 'deepseek-v4-pro' }).rates).toEqual({
    cacheHit: 0.022,
    cacheMiss: 0.66,
    output: 1.98,
  })
})

describe('another provider’s model', () => {
  const SONNET = { provider: 'my-gateway', model: 'claude-sonnet-4-5' }
  async function worldOn(route) {
    const world = createWorld({ settings: { model: 'session' } })
    world.tacit.model.defaultRoute = () => route
    world.log('s', ['Describe the parser'])
    const { conversation, turns } = await world.tacit.conversations.read('s', excerptLimits(2))
    await world.ask('turn-ended', { conversation, turn: { ...turns[0], ...route } })
    return world
  }

  test.each([
    ['anthropic', 'claude-sonnet-4-5-20250929', 3, 15],
    ['my-gateway', 'claude-sonnet-4-5', 3, 15],
    ['my-gateway', 'anthropic/claude-opus-4-1', 15, 75],
    ['openrouter', 'anthropic/claude-sonnet-4.5', 3, 15],
    ['codex', 'gpt-5', 1.25, 10],
    ['claude-code', 'haiku', 1, 5],
  ])('%s %s is priced by its id', (provider, model, cacheMiss, output) => {
    expect(quoteAt('2026-12-23T12:00Z', { provider, model })).toMatchObject({
      source: 'table',
      rates: { cacheMiss, output },
    })
  })

  test('is billed at its own rates, cache writes too, so $1 a day is $1', async () => {
    const world = await worldOn(SONNET)
    const usage = { ...USAGE, inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 1000, outputTokens: 3000 }
    world.respond = () => ({ args: { improved: 'Fix it.' }, usage })
    while ((await world.try('improve', { draft: 'fix it' })).ok);
    const billed = (world.calls.length * (1000 * 3.75 + 3000 * 15)) / 1e6
    expect((await world.ask('usage')).today.usdKnown).toBeCloseTo(billed, 9)
    expect(billed).toBeGreaterThan(0.9)
    expect(billed).toBeLessThanOrEqual(1)
    expect((await world.ask('state')).condition.kind).toBe('at-limit')
  })

  test('is estimated at its own rates before any call', async () => {
    const { estimate } = await (await worldOn(SONNET)).ask('estimate', { analyses: 1 })
    expect(estimate.usd).toBeCloseTo((2500 * 3 + 800 * 15) / 1e6, 9)
  })

  test('counts at $5 and $25 if it is unknown, and the status says so until it has a price', async () => {
    const world = await worldOn({ provider: 'home', model: 'house-model' })
    const { run } = await world.ask('improve', { draft: 'fix it' })
    expect(run.assumedUsd).toBeCloseTo((2000 * 5 + 1000 * 0.5 + 500 * 25) / 1e6, 9)
    expect((await world.ask('state')).condition).toEqual({ kind: 'learning', unpriced: 'house-model' })
    await world.set({ prices: { home: { 'house-model': { cacheHit: 0, cacheMiss: 0, output: 0 } } } })
    expect((await world.ask('state')).condition).toEqual({ kind: 'learning' })
  })
})

describe('dsh-cost-meter', () => {
  const rates = (n) => ({ cacheHit: n, cacheMiss: n, output: n })
  const state = {
    config: {
      apiKey: 'never-kept',
      exchangeRate: 7,
      peakEnabled: true,
      peakWindows: [{ start: 11, end: 13 }],
      prices: {
        currency: 'CNY',
        models: { 'deepseek-flash': { ...rates(7), offPeak: rates(7), peak: rates(14) } },
        providers: { proxy: { models: { big: { input: 3, output: 4 }, free: 'unpriced' } } },
      },
    },
  }

  test("comes after the user's own prices and before the bundled card, and only its prices are kept", async () => {
    const prices = new PriceSource(async () => state)
    const world = createWorld({ prices })
    expect((await world.ask('pricing-refresh')).pricing).toMatchObject({
      source: 'costMeter',
      tierNow: 'peak',
      refreshedAt: world.now,
      fallback: '',
    })
    const quote = (route, own = {}) => quoteFor(own, prices, route, world.now)
    expect(quote(OFFICIAL).rates).toEqual(rates(2))
    expect(quote({ provider: 'proxy', model: 'big' })).toMatchObject({
      tier: 'flat',
      rates: { cacheHit: 3, cacheMiss: 3, output: 4 },
    })
    expect(quote({ ...OFFICIAL, model: 'deepseek-v4-pro' }).source).toBe('bundled')
    expect(quote(OFFICIAL, { 'deepseek-official': { 'deepseek-v4-flash': rates(9) } })).toMatchObject({
      source: 'user',
      rates: rates(9),
    })
    expect(Object.keys(prices.prices)).toEqual([
      'models',
      'providers',
      'peakEnabled',
      'peakFrom',
      'peakWindows',
    ])
  })

  // Source: Han-1413141/dsh-cost-meter, lib/exchange-rates.js at de9b8f7.
  test.each([
    ['yen on display', { currency: 'JPY', exchangeRate: 160, fxRates: { CNY: 7, JPY: 160 } }, 2],
    ['dollars on display', { currency: 'USD', exchangeRate: 1, fxRates: { CNY: 7 } }, 2],
    [
      "yuan on display, at the user's own rate",
      { currency: 'CNY', exchangeRate: 3.5, fxRates: { CNY: 7 } },
      4,
    ],
    ['no rate for the yuan, which leaves the list price', { currency: 'JPY', exchangeRate: 160 }, 0.6],
  ])('converts prices in yuan with %s', async (_, config, output) => {
    const prices = new PriceSource(() => ({ config: { ...state.config, ...config } }))
    const world = createWorld({ prices })
    await world.ask('pricing-refresh')
    expect(quoteFor({}, prices, OFFICIAL, world.now).rates.output).toBe(output)
  })

  test.each([
    ['failed', () => Promise.reject(new Error('key never-kept'))],
    ['no-prices', () => ({ config: {} })],
  ])('falls back and says why: %s', async (fallback, ask) => {
    const { pricing } = await createWorld({ prices: new PriceSource(ask) }).ask('pricing-refresh')
    expect(pricing).toMatchObject({ source: 'bundled', fallback, refreshedAt: 0, ageDays: 15 })
    expect(JSON.stringify(pricing)).not.toContain('never-kept')
  })

  test('holds up no call when it hangs, and is given up on after 5 s', async () => {
    const prices = new PriceSource(() => new Promise(() => {}))
    const world = createWorld({ prices })
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    try {
      expect((await world.ask('improve', { draft: 'fix it' })).run.usdKnown).toBe(CALL_USD)
      await vi.advanceTimersByTimeAsync(5000)
    } finally {
      vi.useRealTimers()
    }
    await expect.poll(() => prices.fallback).toBe('timeout')
  })
})
