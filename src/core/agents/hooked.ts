import type { CallFailure } from '../base/failure.ts'
import type { Route } from '../base/route.ts'
import type { Tokens } from '../base/totals.ts'

// What the folder of an agent that Tacit serves through hooks gives the registry.

export interface Hooked {
  /** Its product name. */
  title: string
  /** Its command, as found on PATH. */
  program: string
  /** The user's file that lists its hooks. */
  settingsFile: () => string
  /** By event, the tools that a hook is for, as a pattern. '' for an event that is not about a tool. */
  events: Record<string, string>
  /** It runs a hook only once the user has trusted it. */
  needsTrust: boolean
  /** The most context from one hook that reaches the model whole, in the agent's own measure. */
  context: { max: number; sizeOf(text: string): number }
  model(): Promise<CommandModel>
}

/** The events of both agents. `tools` is the pattern of those that a check can look at. */
export function usualEvents(tools: string): Hooked['events'] {
  const others = ['SessionStart', 'UserPromptSubmit', 'Stop', 'SubagentStart', 'SubagentStop', 'SessionEnd']
  return { ...Object.fromEntries(others.map((event) => [event, ''])), PreToolUse: tools, PostToolUse: tools }
}

export interface CommandRequest extends Route {
  system: string
  prompt: string
  maxTokens: number
}

export interface CommandReply {
  text: string
  usage: Tokens | null
  /** The model that answered, if the request named it by an alias. */
  model?: string | undefined
  failure?: CallFailure | undefined
}

/** Runs the agent's command in an empty folder. `env` is added to this process's own. */
export type RunCommand = (
  args: string[],
  options?: { input?: string; env?: NodeJS.ProcessEnv },
) => Promise<{ stdout: string; stderr: string }>

/** The agent's own command as a model. A call runs no hook, changes no file and leaves no log. */
export interface CommandModel {
  /** Where the command goes if it is started from this process. */
  defaultRoute(): Route
  /** Whether the command, started from this process, can go to this provider of the agent's. */
  reaches(provider: string): boolean
  /** `save` writes a file into the command's folder, and returns its path. */
  call(request: CommandRequest, run: RunCommand, save: (text: string) => string): Promise<CommandReply>
}

const CODES: Record<number, CallFailure['code']> = {
  401: 'no-api-key',
  402: 'no-credit',
  403: 'no-api-key',
  429: 'rate-limited',
}

/** `status` is that of the provider's HTTP error, or 0. Without one, the call may have been billed. */
export function commandFailure(status: number, message: string): CallFailure {
  return {
    code: CODES[status] ?? 'call-failed',
    harnessCode: status ? `HTTP_${status}` : 'COMMAND_FAILED',
    message,
    refused: status > 0,
  }
}
