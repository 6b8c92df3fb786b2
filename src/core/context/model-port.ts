import type { Reply, Route } from '../base/route.ts'

/** `off` makes the model answer without thinking. `low` is for prompts that ask for a judgement. */
export type Effort = 'off' | 'low'

export interface ModelRequest extends Route {
  system: string
  /** Each is sent as a user message. */
  messages: string[]
  tool: { name: string; description: string; parameters: Record<string, unknown> }
  maxTokens: number
  reasoningEffort?: Effort
  sessionId?: string
  signal: AbortSignal
}

export interface ModelPort {
  /** Left out by the harness's port, which reaches every provider but those of other agents' commands. */
  reaches?(provider: string): boolean
  /** The most input that it adds to a request. */
  addedTokens?: number
  /** The route for work that belongs to no conversation. */
  defaultRoute(): Route | Promise<Route>
  listModels(provider: string): Promise<string[]>
  /** A failure is a reply too. On an abort it resolves at once, with the usage reported so far. */
  complete(request: ModelRequest): Promise<Reply>
}
