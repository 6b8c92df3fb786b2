import { harnessHome } from '../../core/agents/dsh/profiles.ts'
import type { ModelPort } from '../../core/context/model-port.ts'
import type { Tacit } from '../../core/context/tacit.ts'
import { createTacit } from '../../core/operations/create.ts'
import type { Options } from '../../core/operations/create.ts'
import { PriceSource } from '../../core/usage/price-source.ts'
import type { Host } from '../host.ts'
import { conversationsPort } from './conversations.ts'

/** Core, with its ports plugged into the harness. */
export function connect(host: Host, rest: Pick<Options, 'row' | 'signal' | 'wake' | 'onProgress'>): Tacit {
  const home = harnessHome()
  const model: ModelPort = {
    defaultRoute: () => host.defaultRoute(null),
    listModels: (provider) => host.listModels(provider),
    stream: ({ signal, ...request }) => host.stream(request, signal),
  }
  const prices = new PriceSource(() => host.meterState(null))
  return createTacit({ home, model, conversations: conversationsPort(host, home), prices, ...rest })
}
