import type { Tacit } from '../core/context.ts'
import { createTacit } from '../core/create.ts'
import { harnessHome } from '../core/store/home.ts'
import { PriceSource } from '../core/usage/price-source.ts'
import type { Context } from './harness.ts'
import { modelPort } from './model-port.ts'
import { sessionsPort } from './sessions-port.ts'

/** Core, with its ports plugged into the harness. */
export function connect(
  ctx: Context,
  rest: Partial<Pick<Tacit, 'row' | 'signal' | 'wake' | 'onProgress'>>,
): Tacit {
  const home = harnessHome()
  const prices = new PriceSource(() => ctx.get('costMeter')?.getState?.())
  return createTacit({ home, model: modelPort(ctx), sessions: sessionsPort(ctx, home), prices, ...rest })
}
