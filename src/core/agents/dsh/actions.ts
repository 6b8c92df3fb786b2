import { MAX_COMMAND_CHARS, MAX_PATH_CHARS, MAX_TEXT_CHARS } from '../../timeline/action.ts'
import type { Action, Content, Dialect } from '../../timeline/action.ts'

// The harness's tools that run or change something. This runs for every tool call, so fields are narrowed by hand.

const TOOLS = new Set(['bash', 'pwsh', 'write', 'edit', 'str_replace_editor'])

export const isActingTool = (name: string): boolean => TOOLS.has(name)

function shell(dialect: Dialect, command: string, workdir: string): Action | undefined {
  if (command === '' || command.length > MAX_COMMAND_CHARS || workdir.length > MAX_PATH_CHARS)
    return undefined
  return { kind: 'shell', dialect, command, workdir }
}

function file(path: string, content: Content): Action | undefined {
  if (path === '' || path.length > MAX_PATH_CHARS) return undefined
  const longest = Math.max(content.text.length, content.how === 'edit' ? content.old.length : 0)
  return { kind: 'files', files: [{ path, content: longest > MAX_TEXT_CHARS ? undefined : content }] }
}

export function readAction(name: string, args: unknown): Action | undefined {
  if (!isActingTool(name) || typeof args !== 'object' || args === null) return undefined
  const fields = args as Record<string, unknown>
  const get = (key: string): string => (typeof fields[key] === 'string' ? fields[key] : '')
  const edit = (old: string, text: string): Content => ({
    how: 'edit',
    old: get(old),
    text: get(text),
    everywhere: fields['replace_all'] === true,
  })
  switch (name === 'str_replace_editor' ? `editor ${get('command')}` : name) {
    case 'bash':
      return shell('bash', get('command'), get('workdir'))
    case 'pwsh':
      return shell('powershell', get('command'), get('workdir'))
    case 'write':
      return file(get('file_path'), { how: 'replace', text: get('content') })
    case 'edit':
      return file(get('file_path'), edit('old_string', 'new_string'))
    case 'editor create':
      return file(get('path'), { how: 'replace', text: get('file_text') })
    case 'editor str_replace':
      return file(get('path'), edit('old_str', 'new_str'))
    case 'editor insert':
      return file(get('path'), { how: 'append', text: get('new_str') })
    default:
      return undefined
  }
}
