/** Where a model call goes. */
export interface Route {
  provider: string
  model: string
}

export const OFFICIAL_PROVIDER = 'deepseek-official'

/** DeepSeek's own API, by key or by sign-in. Its list prices hold on all of them. */
export const isOfficial = (provider: string): boolean =>
  [OFFICIAL_PROVIDER, 'deepseek-account', 'deepseek'].includes(provider)
