import type { CallFailure } from '../base/failure.ts'
import type { Reply, Route } from '../base/route.ts'

export interface CommandRequest extends Route {
  system: string
  prompt: string
  maxTokens: number
}

export type CommandReply = Omit<Reply, 'finish'>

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
