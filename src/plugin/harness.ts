import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Route } from '../core/base/route.ts'
import type { CommandResult } from '../core/operations/slash-command.ts'

// The parts of the harness that Tacit uses, as structural types: it imports no harness package, whose
// exports move between releases. An optional member is one that only some releases have.

export interface Session {
  id: string
  header: unknown
  inheritedEventCount?: number
}

/** One row of a conversation's log, with the few fields that are read outside `readEvent`. */
export interface SessionEvent {
  type: string
  data?: { turn?: number; agentPreset?: string; reason?: { kind?: string } }
}

export interface Agent {
  session: Session
  /** Adds a message to the running turn, which then takes another step. An idle agent begins a turn. */
  steer(message: Message): unknown
}

export interface PromptContext {
  agent?: Agent
  signal?: AbortSignal
}

export interface Message {
  id: string
  role: 'user'
  content: { type: 'text'; text: string }[]
  source: Record<string, string>
}

export type StreamChunk =
  | { type: 'block-end'; block: { type: string; text?: string; name?: string; arguments?: string } }
  | { type: 'usage'; usage: unknown }
  | { type: 'finish'; reason: { kind: string; failure?: { code?: string; message?: string } } }
  | { type: 'block-start' }

export interface Services {
  agents: { get(sessionId: string): Agent | undefined }
  llm: {
    stream(options: object): AsyncIterable<StreamChunk>
    listModels?(provider: string): Promise<{ id: string }[]>
  }
  systemPrompt: {
    variable(name: string, value: (context: PromptContext) => string): unknown
    section(section: { name: string; order: number; text: string }): unknown
  }
  sessionProjections: {
    register(unit: object): unknown
    onChanged(listener: (session: Session, key: string, value: unknown) => void): unknown
  }
  sessions: {
    get(id: string): Session | undefined
    flush?(session: Session): Promise<unknown>
  }
  sessionQuery: {
    listSessions(): Promise<{ header: { id: string; createdAt: number } }[]>
    readSession(id: string): Promise<{ session: unknown; events: Iterable<unknown> }>
    observeSession?(
      id: string,
      options: { projectionMode: 'none' },
    ): Promise<
      { header: unknown; events: Iterable<unknown>; inheritedEventCount?: number } & Partial<Disposable>
    >
  }
  agentDefaultModel: { currentSelection(): { provider: string; model: string } }
  commands: {
    register(command: {
      name: string
      description: string
      input: { hint: string }
      handler(call: { agent: Agent; rawInput: string }): Promise<CommandResult>
    }): unknown
  }
  /** Only releases in which a conversation can change folder have it. */
  workingDirectory: { get(session: Session): string | undefined }
  messageFeedback: { list(request: { sessionId: string }): Promise<{ value?: unknown }> }
  /** Only newer releases have it. `installAnchor` is the harness's own `package.json`. */
  profileContext: { name: string; installAnchor: string }
  webServer: {
    /** The address that it listens on. */
    host?: string
    register(route: {
      kind: 'prefix'
      path: string
      handler(request: IncomingMessage, response: ServerResponse): Promise<void>
    }): unknown
  }
  connection: {
    trustedHosts?: string[]
    requestRejection?(request: IncomingMessage): number | undefined
  }
  costMeter: { getState?(): unknown }
  loader: { await(): Promise<unknown> }
  appExit: (code: number) => void
}

export interface PreStep {
  agent: Agent
  messages: unknown[]
  turn: number
  step: number
  signal: AbortSignal
}

export interface FailedStep extends Omit<PreStep, 'messages'> {
  agent: Agent & {
    /** Only as the harness's own loop calls it: an event of an unknown type makes the log unreadable. */
    session: { append(type: 'user/message', message: Message, options: { surfaceOp: 'append' }): unknown }
  }
}

export interface Decision {
  kind: string
  messages?: unknown[]
}

export interface ToolCall {
  name: string
  arguments: unknown
  agent?: Agent
  signal?: AbortSignal
}

export interface Events {
  'tools/pre-execute': (
    call: ToolCall,
    next: () => Promise<{ kind: string }>,
  ) => Promise<{ kind: string; reason?: string }>
  'tools/post-execute': (
    call: ToolCall,
    result: { isError?: boolean },
    next: () => Promise<unknown>,
  ) => Promise<unknown>
  'agent/turn-stopping': (stop: Pick<PreStep, 'agent' | 'turn' | 'signal'>) => Promise<void>
  'system-prompt/assemble': (
    assembly: { variables: Record<string, unknown> },
    context: PromptContext,
    next: () => Promise<unknown>,
  ) => Promise<unknown>
  'agent/pre-step': (step: PreStep, next: () => Promise<Decision>) => Promise<Decision>
  'agent/request': (step: Pick<PreStep, 'agent'>, next: () => Promise<Route>) => Promise<Route>
  'agent/request-error': (
    step: FailedStep,
    next: () => Promise<{ kind: string } | undefined>,
  ) => Promise<{ kind: string } | undefined>
  'session/event': (session: Session, event: SessionEvent) => void
  'feedback/committed': (log: { meta: { id: string } }) => void
  'domain/changed': (change: unknown) => void
}

/** A Cordis context on which the services `Injected` may be read as properties. */
export type Context<Injected extends keyof Services = never> = Pick<Services, Injected> & {
  /** The profile's folder, as a URL. */
  baseUrl?: string
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  /** Runs `apply` once, and only if, all the services are there. */
  inject<Name extends keyof Services>(names: Name[], apply: (context: Context<Name>) => void): unknown
  /** `start` returns a function that undoes it, which runs when the plugin unloads. */
  effect(start: () => unknown): unknown
  on<Name extends keyof Events>(name: Name, listener: Events[Name], options?: { prepend: true }): unknown
}
