import type { CommandModel } from './command-model.ts'
import type { LogFormat } from './messages.ts'

// What an agent's folder gives the registry. `home` is always the folder that holds Tacit's store.
// A part that returns a promise of code is loaded on first use, so that it costs other commands nothing.

export interface Agent {
  /** The files and folders where it keeps its logs. They need not exist. */
  logPaths(home: string): string[]
  logFormat(): Promise<LogFormat>
}

/** An agent that Tacit serves through its hooks. */
export interface Hooked extends Agent {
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
