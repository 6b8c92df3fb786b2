import { harnessHome } from '../core/agents/dsh/home.ts'
import type { Tacit } from '../core/context/tacit.ts'
import { createTacit } from '../core/operations/create.ts'
import type { Options } from '../core/operations/create.ts'
import { PriceSource } from '../core/usage/price-source.ts'
import type { Context } from './harness.ts'
import { modelPort } from './model-port.ts'
import { sessionsPort } from './sessions-port.ts'

/** Core, with its ports plugged into the harness. */
export function connect(ctx: Context, rest: Pick<Options, 'row' | 'signal' | 'wake' | 'onProgress'>): Tacit {
  const home = harnessHome()
  const prices = new PriceSource(() => ctx.get('costMeter')?.getState?.())
  return createTacit({ home, model: modelPort(ctx), conversations: sessionsPort(ctx, home), prices, ...rest })
}
