import type { Action, Content } from '../../timeline/action.ts'
import { filesAction, filesOfPatch, readingAction, shellAction } from '../actions.ts'
import { fields, string } from '../fields.ts'
import type { Fields } from '../fields.ts'

// The harness's tools that run, read or change something. This runs for every tool call, so fields are narrowed by hand.

type Reader = (get: (key: string) => string, args: Fields) => Action | undefined

const file = (path: string, content: Content): Action | undefined => filesAction([{ path, content }])

const edit = (old: string, text: string, everywhere = false): Content => ({
  how: 'edit',
  old,
  text,
  everywhere,
})

const editor: Reader = (get) => {
  switch (get('command')) {
    case 'view':
      return readingAction([get('path')])
    case 'create':
      return file(get('path'), { how: 'replace', text: get('file_text') })
    case 'str_replace':
      return file(get('path'), edit(get('old_str'), get('new_str')))
    case 'insert':
      return file(get('path'), { how: 'append', text: get('new_str') })
    default:
      return undefined
  }
}

const TOOLS = new Map<string, Reader>([
  ['bash', (get) => shellAction('bash', get('command'), get('workdir'))],
  ['pwsh', (get) => shellAction('powershell', get('command'), get('workdir'))],
  ['terminal_send', (get) => shellAction(process.platform === 'win32' ? 'powershell' : 'bash', get('text'))],
  ['write', (get) => file(get('file_path'), { how: 'replace', text: get('content') })],
  [
    'edit',
    (get, args) =>
      file(get('file_path'), edit(get('old_string'), get('new_string'), args['replace_all'] === true)),
  ],
  ['str_replace_editor', editor],
  ['apply_patch', (get) => filesAction(filesOfPatch(get('input')))],
  ['read', (get) => readingAction([get('file_path')])],
  ['read_image', (get) => readingAction([get('file_path')])],
  [
    'grep',
    (get) => readingAction([get('path'), get('include') && `${get('path') || '.'}/${get('include')}`]),
  ],
])

export const isActingTool = (name: string): boolean => TOOLS.has(name)

export function readAction(name: string, args: unknown): Action | undefined {
  const given = fields(args)
  return TOOLS.get(name)?.((key) => string(given[key]), given)
}

const PATH_KEYS = ['file_path', 'path']
const TEXT_KEYS = ['content', 'file_text', 'new_string', 'new_str', 'edits', 'patch', 'diff']

/** A call that has a path and text for it, or a patch, and that `readAction` cannot read. An MCP server's files may be anywhere. */
export function isUnknownWrite(name: string, args: unknown): boolean {
  const given = fields(args)
  const has = (keys: string[]): boolean => keys.some((key) => key in given)
  const writes =
    (has(PATH_KEYS) && has(TEXT_KEYS)) ||
    Object.values(given).some((value) => /^\*\*\* Begin Patch\s+\*\*\* \w+ File/.test(string(value)))
  return writes && !name.startsWith('mcp__') && !readAction(name, args)
}
