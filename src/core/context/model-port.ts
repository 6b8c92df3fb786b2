import type { CallFailure } from '../base/failure.ts'
import type { Route } from '../base/route.ts'
import type { Tokens } from '../base/totals.ts'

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
