// Claude Code's tool calls and its provider. The hook before every tool call loads this, so it imports little.
import type { Route } from '../../base/route.ts'
import type { Action, Content } from '../../timeline/action.ts'
import { filesAction, readingAction, shellAction } from '../actions.ts'
import { fields, string } from '../fields.ts'
import type { Fields } from '../fields.ts'

export const TOOLS = 'Bash|PowerShell|Read|Write|Edit|NotebookEdit'

export function readAction(tool: string, args: unknown): Action | undefined {
  const get = (key: string): string => string(fields(args)[key])
  const file = (path: string, content: Content): Action | undefined => filesAction([{ path, content }])
  switch (tool) {
    case 'Bash':
      return shellAction('bash', get('command'))
    case 'PowerShell':
      return shellAction('powershell', get('command'))
    case 'Read':
      return readingAction([get('file_path')])
    case 'Write':
      return file(get('file_path'), { how: 'replace', text: get('content') })
    case 'Edit': {
      const everywhere = fields(args)['replace_all'] === true
      return file(get('file_path'), {
        how: 'edit',
        old: get('old_string'),
        text: get('new_string'),
        everywhere,
      })
    }
    case 'NotebookEdit':
      return file(get('notebook_path'), { how: 'append', text: get('new_source') })
    default:
      return undefined
  }
}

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
