import type { Agent } from './agent.ts'
import { claudeCode, claudeCodeHooks } from './claude-code/agent.ts'
import { codex, codexHooks } from './codex/agent.ts'
import { dsh } from './dsh/agent.ts'
import type { Hooked } from './hooked.ts'
import type { AgentName, HookAgent } from './names.ts'
import { specStory } from './specstory/agent.ts'

/** To add an agent, give it a name, a folder with `agent.ts` and `messages.ts`, and a line here. */
export const AGENTS: Record<AgentName, Agent> = {
  dsh,
  'claude-code': claudeCode,
  codex,
  specstory: specStory,
}

export const HOOKED: Record<HookAgent, Hooked> = { 'claude-code': claudeCodeHooks, codex: codexHooks }

/** The agent whose home holds the store, and whose config and model Tacit uses. */
export const harness = dsh

export { onPath } from './dsh/locate.ts'
