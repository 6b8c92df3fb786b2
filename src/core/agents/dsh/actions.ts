// The harness's tools that run, read or change something.
import type { Action } from '../../timeline/action.ts'
import {
  FILE_TOOLS,
  fileAction,
  filesAction,
  filesOfPatch,
  readWith,
  readingAction,
  shellAction,
} from '../actions.ts'
import type { Reader } from '../actions.ts'
import { fields, string } from '../fields.ts'

const editor: Reader = (get) => {
  switch (get('command')) {
    case 'view':
      return readingAction([get('path')])
    case 'create':
      return fileAction(get('path'), { how: 'replace', text: get('file_text') })
    case 'str_replace':
      return fileAction(get('path'), {
        how: 'edit',
        old: get('old_str'),
        text: get('new_str'),
        everywhere: false,
      })
    case 'insert':
      return fileAction(get('path'), { how: 'append', text: get('new_str') })
    default:
      return undefined
  }
}

const TOOLS = new Map<string, Reader>([
  ['bash', (get) => shellAction('bash', get('command'), get('workdir'))],
  ['pwsh', (get) => shellAction('powershell', get('command'), get('workdir'))],
  ['terminal_send', (get) => shellAction(process.platform === 'win32' ? 'powershell' : 'bash', get('text'))],
  ...Object.entries(FILE_TOOLS),
  ['str_replace_editor', editor],
  ['apply_patch', (get) => filesAction(filesOfPatch(get('input')))],
  ['read_image', FILE_TOOLS.read],
  [
    'grep',
    (get) => readingAction([get('path'), get('include') && `${get('path') || '.'}/${get('include')}`]),
  ],
])

export const isActingTool = (name: string): boolean => TOOLS.has(name)

export const readAction = (name: string, args: unknown): Action | undefined => readWith(TOOLS.get(name), args)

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
