import type { CallFailure } from './failure.ts'
import type { Tokens } from './totals.ts'

/** Where a model call goes. */
export interface Route {
  provider: string
  model: string
}

/** What comes back from it. */
export interface Reply {
  text: string
  /** The arguments of the tool call, if the model made it. */
  toolArguments?: string | undefined
  /** Null if the provider reported none. A failed or aborted call can have some. */
  usage: Tokens | null
  /** The model that answered, if the request named it by an alias. */
  model?: string | undefined
  finish: string
  failure?: CallFailure | undefined
}

export const OFFICIAL_PROVIDER = 'deepseek-official'

/** DeepSeek's own API, by key or by sign-in. Its list prices hold on all of them. */
export const isOfficial = (provider: string): boolean =>
  [OFFICIAL_PROVIDER, 'deepseek-account', 'deepseek'].includes(provider)

/** The harness's default as it is shipped. */
export const USUAL_ROUTE: Route = { provider: OFFICIAL_PROVIDER, model: 'deepseek-v4-flash' }
