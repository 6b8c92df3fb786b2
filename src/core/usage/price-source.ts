import { within } from '../base/deadline.ts'
import type { Fallback, MeterPrices, PricesPort } from '../context/prices-port.ts'

const WAIT_MS = 5000
/** Asking can make the other plugin use the network, so it is done seldom. */
const FRESH_MS = 6 * 3_600_000

/** The optional dsh-cost-meter plugin, as last heard. No call ever waits for it. */
export class PriceSource implements PricesPort {
  prices: MeterPrices | undefined
  refreshedAt = 0
  fallback: Fallback = 'absent'
  #askedAt = -Infinity
  readonly #ask: () => unknown

  /** `ask` gives the plugin's state or a promise of it, and undefined when the plugin is not there. */
  constructor(ask: () => unknown = () => undefined) {
    this.#ask = ask
  }

  /** Never rejects. What went wrong is kept as a kind only: the plugin's own errors could hold its keys. */
  async refresh(now: number, signal: AbortSignal): Promise<void> {
    let outcome: MeterPrices | Fallback
    try {
      const asked = this.#ask()
      if (asked === undefined) outcome = 'absent'
      else {
        this.#askedAt = now
        const answer = await within(
          WAIT_MS,
          Promise.resolve(asked).then((state) => ({ state })),
          signal,
        )
        const { readMeterPrices } = await import('./cost-meter.ts')
        outcome = answer ? (readMeterPrices(answer.state) ?? 'no-prices') : 'timeout'
      }
    } catch {
      outcome = 'failed'
    }
    this.prices = typeof outcome === 'string' ? undefined : outcome
    this.fallback = typeof outcome === 'string' ? outcome : ''
    this.refreshedAt = this.prices ? now : 0
  }

  refreshIfStale(now: number, signal: AbortSignal): void {
    if (now - this.#askedAt > FRESH_MS) void this.refresh(now, signal)
  }
}
