import { unknownCalls } from '../totals.ts'
import type { Totals } from '../totals.ts'

/** A sum that is not zero never reads as `$0.00`. */
export function formatUsd(usd: number): string {
  if (usd === 0 || usd >= 1) return `$${usd.toFixed(2)}`
  return usd < 0.00005 ? '<$0.0001' : `$${usd.toFixed(4).replace(/0{1,2}$/, '')}`
}

/** A price for a million tokens. Unlike a sum, it keeps all its digits. */
export const formatPrice = (usd: number): string => `$${usd.toFixed(6).replace(/0{1,4}$/, '')}`

/** 950, 12.3K, 68.0M. */
export function formatCount(count: number): string {
  const units = [
    [1e12, 'T'],
    [1e9, 'B'],
    [1e6, 'M'],
    [1e3, 'K'],
  ] as const
  const unit = count < 1000 ? undefined : units.find(([size]) => count >= size * 0.99995)
  return unit ? `${(count / unit[0]).toFixed(1)}${unit[1]}` : String(Math.round(count))
}

/** A dash where there is nothing to count. */
export function formatRate(rate: number | null | undefined): string {
  if (rate === null || rate === undefined || !(rate >= 0)) return '–'
  return rate > 0 && rate < 0.005 ? '<1%' : `${Math.round(rate * 100)}%`
}

/** What some calls cost. Those whose price is unknown are never shown as free. */
export function formatSpend(totals: Pick<Totals, 'usdKnown' | 'unpricedCalls'> & Partial<Totals>): string {
  if (unknownCalls(totals) === 0) return formatUsd(totals.usdKnown)
  return totals.usdKnown === 0 ? '?' : `${formatUsd(totals.usdKnown)}+`
}
