import type { Route } from '../base/route.ts'
import type { Tokens } from '../base/totals.ts'

export interface ModelRequest extends Route {
  system: string
  /** Each is sent as a user message. */
  messages: string[]
  tool: { name: string; description: string; parameters: Record<string, unknown> }
  maxTokens: number
  reasoningEffort?: 'low'
  sessionId?: string
  signal: AbortSignal
}

export type ModelChunk =
  | { type: 'text'; text: string }
  | { type: 'tool-call'; name: string; arguments: string }
  | { type: 'usage'; usage: Tokens }
  /** `code` is the harness's failure code, and empty on success. */
  | { type: 'finish'; kind: string; code: string; message: string }

export interface ModelPort {
  /** The route for work that belongs to no conversation. */
  defaultRoute(): Route | Promise<Route>
  listModels(provider: string): Promise<string[]>
  stream(request: ModelRequest): AsyncIterable<ModelChunk>
}
