/** Where a model call goes. */
export interface Route {
  provider: string
  model: string
}

export const OFFICIAL_PROVIDER = 'deepseek-official'

/** DeepSeek's own API, by key or by sign-in. Its list prices hold on all of them. */
export const isOfficial = (provider: string): boolean =>
  [OFFICIAL_PROVIDER, 'deepseek-account', 'deepseek'].includes(provider)

/** The harness's default as it is shipped. */
export const USUAL_ROUTE: Route = { provider: OFFICIAL_PROVIDER, model: 'deepseek-v4-flash' }
