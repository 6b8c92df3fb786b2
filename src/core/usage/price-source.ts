import { within } from '../base/deadline.ts'
import type { Fallback, MeterPrices, PricesPort } from '../context/prices-port.ts'

const WAIT_MS = 5000
/** Asking can make the other plugin use the network, so it is done seldom. */
const FRESH_MS = 6 * 3_600_000

/** The prices last fetched from the optional dsh-cost-meter plugin. No model call waits for a fetch. */
export class PriceSource implements PricesPort {
  prices: MeterPrices | undefined
  refreshedAt = 0
  fallback: Fallback = 'absent'
  #askedAt = -Infinity
  readonly #ask: () => unknown

  /** `ask` returns, or resolves to, the plugin's state: undefined when the plugin is not there. */
  constructor(ask: () => unknown = () => undefined) {
    this.#ask = ask
  }

  /** Never rejects. Only the kind of failure is kept, because the plugin's error messages could contain API keys. */
  async refresh(now: number, signal: AbortSignal): Promise<void> {
    let outcome: MeterPrices | Fallback
    try {
      this.#askedAt = now
      const asked = Promise.resolve(this.#ask()).then((state) => ({ state }))
      const answer = await within(WAIT_MS, asked, signal)
      if (!answer) outcome = 'timeout'
      else if (answer.state === undefined) {
        // The plugin may still load, and asking for an absent one costs nothing.
        this.#askedAt = -Infinity
        outcome = 'absent'
      } else outcome = (await import('./cost-meter.ts')).readMeterPrices(answer.state) ?? 'no-prices'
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
