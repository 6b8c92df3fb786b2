// Claude Code's tool calls and its provider. The hook before every tool call loads this, so it imports little.
import type { Route } from '../../base/route.ts'
import type { Action } from '../../timeline/action.ts'
import { FILE_TOOLS, fileAction, readWith, shellAction } from '../actions.ts'
import type { Reader } from '../actions.ts'
import { string } from '../fields.ts'
import type { Fields } from '../fields.ts'

const READERS = new Map<string, Reader>([
  ['Bash', (get) => shellAction('bash', get('command'))],
  ['PowerShell', (get) => shellAction('powershell', get('command'))],
  ['Read', FILE_TOOLS.read],
  ['Write', FILE_TOOLS.write],
  ['Edit', FILE_TOOLS.edit],
  ['NotebookEdit', (get) => fileAction(get('notebook_path'), { how: 'append', text: get('new_source') })],
])

export const TOOLS = [...READERS.keys()].join('|')

export const readAction = (tool: string, args: unknown): Action | undefined =>
  readWith(READERS.get(tool), args)

/**
 * Where a Claude Code with this environment sends messages: `claude-code` for Anthropic, else with the cloud or the
 * host after an `@`. The model is an alias, which each of them maps to a small model of its own.
 */
export function routeIn(env: Fields): Route {
  const cloud = Object.keys(env)
    .filter((name) => /^(?:1|true|yes|on)$/i.test(String(env[name])))
    .flatMap(
      (name) => /^CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE|ANTHROPIC_\w+)$/.exec(name)?.[1] ?? [],
    )
    .toSorted()[0]
  const url = string(env[cloud ? `ANTHROPIC_${cloud}_BASE_URL` : 'ANTHROPIC_BASE_URL'])
  const place = url ? (URL.parse(url)?.host ?? 'unknown') : cloud?.toLowerCase()
  return {
    provider: place && place !== 'api.anthropic.com' ? `claude-code@${place}` : 'claude-code',
    model: 'haiku',
  }
}
