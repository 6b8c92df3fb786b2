// The hook protocol that Claude Code and Codex share: one JSON object in, and at most one out.
import { string } from '../core/agents/fields.ts'
import type { Fields } from '../core/agents/fields.ts'
import type { HookAgent } from '../core/agents/names.ts'
import { paths } from '../core/base/paths.ts'
import type { Route } from '../core/base/route.ts'
import type { Action } from '../core/timeline/action.ts'

/** All that a hook is given. */
export interface Hook {
  agent: HookAgent
  /** The folder that holds Tacit's store. */
  home: string
  input: Fields
  env: NodeJS.ProcessEnv
  /** The hook's own working folder. */
  cwd: string
}

/** What an agent says about a conversation, beside the hook's input. */
export interface Origin {
  /** A script may have written its prompts, and reads its last message. */
  oneShot: boolean
  /** Where its prompts go. Undefined if that cannot be known, and Tacit then sends them nowhere. */
  route: Route | undefined
  /** The conversation that it was forked from, if the agent says. */
  forkedFrom: string
}

/** All that differs between the agents' hooks. */
export interface Dialect {
  /** The input's field that names the turn. */
  turnField: string
  /** The conversation's folder. The input's `cwd` is that of a tool call, or wherever the agent has moved to. */
  folderOf(hook: Hook): string
  readAction(tool: string, args: unknown): Action | undefined
  originOf(hook: Hook): Origin
}

/** A subagent is a conversation of its own. */
export const conversationIdOf = ({ input }: Hook): string =>
  string(input['agent_id']) || string(input['session_id'])

/** The tool call, placed in the folder where it runs. Undefined for one that no check looks at. */
export function actionOf({ input }: Hook, dialect: Dialect): Action | undefined {
  const action = dialect.readAction(string(input['tool_name']), input['tool_input'])
  const cwd = string(input['cwd'])
  if (action?.kind === 'shell') return { ...action, workdir: cwd }
  if (action?.kind !== 'files') return action
  return { ...action, files: action.files.map((file) => ({ ...file, path: paths.resolve(cwd, file.path) })) }
}

export interface Answer {
  /** For the model. */
  context?: string
  /** For the user alone. */
  lines?: string[]
  /** Turns the tool call back, or gives the stopping turn another step. */
  reminder?: string
}

/** Empty if there is nothing to say. It never answers `allow`, which would skip the agent's own permission prompt. */
export function render(hookEventName: string, { context, lines = [], reminder }: Answer): string {
  const isCall = hookEventName === 'PreToolUse'
  const specific =
    reminder && isCall
      ? { permissionDecision: 'deny', permissionDecisionReason: reminder }
      : context && { additionalContext: context }
  const output = {
    ...(specific && { hookSpecificOutput: { hookEventName, ...specific } }),
    ...(reminder && !isCall && { decision: 'block', reason: reminder }),
    ...(lines.length > 0 && { systemMessage: lines.join('\n') }),
  }
  return Object.keys(output).length > 0 ? JSON.stringify(output) : ''
}
