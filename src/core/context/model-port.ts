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

export type ModelChunk =
  | { type: 'text'; text: string }
  | { type: 'tool-call'; name: string; arguments: string }
  | { type: 'usage'; usage: Tokens }
  | { type: 'finish'; kind: string; failure?: CallFailure | undefined }

export interface ModelPort {
  /** The route for work that belongs to no conversation. */
  defaultRoute(): Route | Promise<Route>
  listModels(provider: string): Promise<string[]>
  stream(request: ModelRequest): AsyncIterable<ModelChunk>
}
