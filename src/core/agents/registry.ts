import type { Agent } from './agent.ts'
import { claudeCode } from './claude-code/agent.ts'
import { codex } from './codex/agent.ts'
import { dsh } from './dsh/agent.ts'
import type { AgentName } from './names.ts'
import { specstory } from './specstory/agent.ts'

/** To add an agent, give it a name, a folder with `agent.ts` and `messages.ts`, and an entry here. */
export const AGENTS = { dsh, 'claude-code': claudeCode, codex, specstory } satisfies Record<AgentName, Agent>

/** The agent whose home holds the store, and whose config and model Tacit uses. */
export * as harness from './dsh/agent.ts'
export type { Install, InstallFault, ProfileChoice } from './dsh/install.ts'
export { onPath } from './dsh/locate.ts'
export type { Source } from './dsh/locate.ts'
export type { Row } from './dsh/profiles.ts'
