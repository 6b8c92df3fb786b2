import type { Rates } from '../base/settings.ts'

export type Tier = 'offPeak' | 'peak'

/** UTC hours; the start is included and the end is not. */
export interface PeakWindow {
  start: number
  end: number
}

/** All that is kept of dsh-cost-meter's state, which also holds API keys. */
export interface MeterPrices {
  models: Map<string, Record<Tier, Rates> & { flat: Rates }>
  /** By provider, then by model. */
  providers: Map<string, Map<string, Rates>>
  peakEnabled: boolean
  peakFrom: number
  peakWindows: readonly PeakWindow[]
}

/** Why dsh-cost-meter's prices are not in use. */
export type Fallback = '' | 'absent' | 'timeout' | 'failed' | 'no-prices'

/** Prices from outside Tacit, as last fetched. */
export interface PricesPort {
  readonly prices: MeterPrices | undefined
  readonly refreshedAt: number
  readonly fallback: Fallback
  /** Never rejects. */
  refresh(now: number, signal: AbortSignal): Promise<void>
  refreshIfStale(now: number, signal: AbortSignal): void
}
