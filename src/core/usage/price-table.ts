import { createRequire } from 'node:module'
import type * as Table from '@pydantic/genai-prices'
import { orUndefined } from '../base/failure.ts'
import type { Route } from '../base/route.ts'
import type { Rates } from '../base/settings.ts'

/** It takes longer to load than most commands take to run, so it is a file of its own, loaded on first use. */
const TABLE = import.meta.url.endsWith('.ts') ? '@pydantic/genai-prices' : './price-table.cjs'

/** A higher tier begins far above the size of Tacit's calls. */
const baseRate = (price: Table.ModelPrice[string]): number | undefined =>
  typeof price === 'object' ? price.base : price

function lookUp({ provider, model }: Route, time: number): Table.ModelPrice | undefined {
  const { calcPrice } = createRequire(import.meta.url)(TABLE) as typeof Table
  const find = (id: string, options: Table.PriceOptions = {}): Table.ModelPrice | undefined =>
    calcPrice({}, id, { ...options, timestamp: new Date(time) })?.model_price
  // Claude Code's short name. Of the models that it has stood for, this is the dearest.
  if (model === 'haiku') return find('claude-haiku-4-5')
  // Users name their own providers, and a gateway puts the maker's name before the model's.
  return find(model, { providerId: provider }) ?? find(model.slice(model.lastIndexOf('/') + 1))
}

/** A model's list price at its provider, or else at its maker. It makes no network request. */
export function tableRates(route: Route, time: number): Rates | undefined {
  // An upgrade can take the file away from a running harness.
  const price = route.model ? orUndefined(() => lookUp(route, time)) : undefined
  const [input, output] = [baseRate(price?.input_mtok), baseRate(price?.output_mtok)]
  if (input === undefined || output === undefined) return undefined
  return {
    cacheHit: baseRate(price?.cache_read_mtok) ?? input,
    cacheMiss: input,
    cacheWrite: baseRate(price?.cache_write_mtok) ?? input,
    output,
  }
}
