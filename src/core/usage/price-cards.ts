import { DAY_MS } from '../base/calendar.ts'
import type { Rates } from '../base/settings.ts'
import type { PeakWindow, Tier } from '../context/prices-port.ts'

/** The date of the latest public quotation of DeepSeek's prices that these cards rest on. */
export const PRICES_AS_OF = '2026-12-08'

export const FLASH_MODELS = ['deepseek-v4-flash', 'deepseek-flash']
const PRO_MODEL = 'deepseek-v4-pro'
export const PRICED_MODELS = [...FLASH_MODELS, PRO_MODEL]

/** Off-peak rates, newest first. A price change is a new card: old attempts are never repriced. */
const CARDS = [
  {
    models: FLASH_MODELS,
    from: '2026-09-10T04:00Z',
    rates: { cacheHit: 0.003, cacheMiss: 0.15, output: 0.6 },
  },
  {
    models: FLASH_MODELS,
    from: '2026-08-16T16:00Z',
    rates: { cacheHit: 0.007, cacheMiss: 0.22, output: 0.66 },
  },
  {
    models: [PRO_MODEL],
    from: '2026-08-16T16:00Z',
    rates: { cacheHit: 0.022, cacheMiss: 0.66, output: 1.98 },
  },
].map((card) => ({ ...card, from: Date.parse(card.from) }))

export const PEAK_WINDOWS: readonly PeakWindow[] = [
  { start: 1, end: 4 },
  { start: 6, end: 10 },
]

const WEEKENDS_FROM = Date.parse('2026-08-22T16:00Z')

/** Chinese public holidays, as first and last day. A later one is priced as a working day, which can only overstate. */
const HOLIDAYS = [
  ['2026-09-25', '2026-09-27'],
  ['2026-10-01', '2026-10-07'],
  ['2027-01-01', '2027-01-03'],
  ['2027-02-05', '2027-02-13'],
  ['2027-04-03', '2027-04-05'],
  ['2027-05-01', '2027-05-05'],
  ['2027-06-09', '2027-06-09'],
  ['2027-09-15', '2027-09-15'],
  ['2027-10-01', '2027-10-07'],
] as const

function isDayOff(time: number): boolean {
  const beijing = new Date(time + DAY_MS / 3)
  const day = beijing.toISOString().slice(0, 10)
  if (time >= WEEKENDS_FROM && beijing.getUTCDay() % 6 === 0) return true
  return HOLIDAYS.some(([first, last]) => first <= day && day <= last)
}

export function tierAt(time: number, windows: readonly PeakWindow[] = PEAK_WINDOWS): Tier {
  const hour = (time % DAY_MS) / 3_600_000
  const inWindow = windows.some(({ start, end }) =>
    start <= end ? hour >= start && hour < end : hour >= start || hour < end,
  )
  return inWindow && !isDayOff(time) ? 'peak' : 'offPeak'
}

/** Undefined for another vendor's model, or a time before the first card. */
export function bundledRates(model: string, time: number): Record<Tier, Rates> | undefined {
  const offPeak = CARDS.find((card) => card.models.includes(model) && card.from <= time)?.rates
  return (
    offPeak && {
      offPeak,
      peak: { cacheHit: offPeak.cacheHit * 2, cacheMiss: offPeak.cacheMiss * 2, output: offPeak.output * 2 },
    }
  )
}

/** What a model with no known price counts for against the limits. */
export const ASSUMED_RATES: Rates = { cacheHit: 0.5, cacheMiss: 5, cacheWrite: 6.25, output: 25 }
