// Codex's tool calls and its provider. The hook before every tool call loads this, so it imports little.
import type { Route } from '../../base/route.ts'
import type { Action } from '../../timeline/action.ts'
import { filesAction, filesOfPatch, shellAction } from '../actions.ts'
import { fields, string } from '../fields.ts'

export const TOOLS = 'Bash|apply_patch'

/** As its hooks name them. `Bash` is any shell. */
export function readAction(tool: string, args: unknown): Action | undefined {
  const command = string(fields(args)['command'])
  if (tool === 'Bash') return shellAction(process.platform === 'win32' ? 'powershell' : 'bash', command)
  return tool === 'apply_patch' ? filesAction(filesOfPatch(command)) : undefined
}

export const USUAL_PROVIDER = 'openai'

/** `id` is a `model_provider` of Codex's config. The provider is `codex` for OpenAI, and else has the id after an `@`. */
export function routeOf(id: string, model: string): Route {
  return { provider: id === USUAL_PROVIDER ? 'codex' : `codex@${id}`, model }
}
