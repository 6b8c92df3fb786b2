// The agents' names, apart from the registry so that the browser and the harness's thread can load them.

/** The agent that runs Tacit's plugin. A stored record that names no agent is this one's. */
export const HARNESS = 'dsh'

/** The agents that Tacit serves through their hooks. */
export const HOOK_AGENTS = ['claude-code', 'codex'] as const

/** The agents that a person talks to. SpecStory only saves what was said to another. */
export const LIVE_AGENTS = [HARNESS, ...HOOK_AGENTS] as const

export const AGENT_NAMES = [...LIVE_AGENTS, 'specstory'] as const

export type LiveAgent = (typeof LIVE_AGENTS)[number]
export type AgentName = (typeof AGENT_NAMES)[number]
export type HookAgent = (typeof HOOK_AGENTS)[number]

/** Takes an agent's name, or a provider that is reached through its command, such as `codex@azure`. */
export const hookAgentOf = (name: string): HookAgent | undefined =>
  HOOK_AGENTS.find((agent) => agent === name.split('@')[0])
