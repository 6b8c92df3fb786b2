/** Where a model call goes. */
export interface Route {
  provider: string
  model: string
}

export const OFFICIAL_PROVIDER = 'deepseek-official'
