// Every agent's tool calls become actions through these, which keep them within the limits of a check.
import { MAX_COMMAND_CHARS, MAX_PATH_CHARS, MAX_TEXT_CHARS } from '../timeline/action.ts'
import type { Action, Content, Dialect, FileWrite } from '../timeline/action.ts'
import { fields, string } from './fields.ts'
import type { Fields } from './fields.ts'

const isPath = (path: string): boolean => path !== '' && path.length <= MAX_PATH_CHARS

const fits = (content: Content): boolean =>
  Math.max(content.text.length, content.how === 'edit' ? content.old.length : 0) <= MAX_TEXT_CHARS

export function shellAction(dialect: Dialect, command: string, workdir = ''): Action | undefined {
  if (command === '' || command.length > MAX_COMMAND_CHARS || workdir.length > MAX_PATH_CHARS)
    return undefined
  return { kind: 'shell', dialect, command, workdir }
}

export function filesAction(writes: readonly FileWrite[]): Action | undefined {
  const files = writes
    .filter(({ path }) => isPath(path))
    .map(({ path, content }) => (content && fits(content) ? { path, content } : { path }))
  return files.length > 0 ? { kind: 'files', files } : undefined
}

export function readingAction(given: readonly string[]): Action | undefined {
  const paths = given.filter(isPath)
  return paths.length > 0 ? { kind: 'read', paths } : undefined
}

/** Reads one tool's arguments. This runs for every tool call, so they are narrowed by hand: `get` gives a string. */
export type Reader = (get: (key: string) => string, args: Fields) => Action | undefined

export const readWith = (reader: Reader | undefined, args: unknown): Action | undefined =>
  reader?.((key) => string(fields(args)[key]), fields(args))

export const fileAction = (path: string, content: Content): Action | undefined =>
  filesAction([{ path, content }])

/** The harness and Claude Code give these three tools the same arguments. */
export const FILE_TOOLS = {
  read: (get) => readingAction([get('file_path')]),
  write: (get) => fileAction(get('file_path'), { how: 'replace', text: get('content') }),
  edit: (get, args) => {
    const everywhere = args['replace_all'] === true
    return fileAction(get('file_path'), {
      how: 'edit',
      old: get('old_string'),
      text: get('new_string'),
      everywhere,
    })
  },
} satisfies Record<string, Reader>

/** Splits a patch at its `*** Add File: path` lines. Inside a hunk, a line that starts with a space is context. */
const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.*)$/m

/**
 * The files of a patch in Codex's format. An update is one edit: its hunks with their context, before and after.
 * A move changes both of its paths.
 */
export function filesOfPatch(patch: string): FileWrite[] {
  const [, ...parts] = patch.replaceAll('\r\n', '\n').split(FILE_HEADER)
  const files: FileWrite[] = []
  for (let at = 0; at < parts.length; at += 3) {
    const [verb, name = '', body = ''] = parts.slice(at, at + 3)
    const path = name.trim()
    const lines = body.slice(1).trimEnd().split('\n')
    const side = (mark: string): string =>
      lines.flatMap((line) => ([mark, ' ', undefined].includes(line[0]) ? [line.slice(1)] : [])).join('\n')
    const movedTo = /^\*\*\* Move to: (.*)$/m.exec(body)?.[1]?.trim()
    if (verb === 'Delete' || movedTo) files.push({ path })
    if (verb === 'Add') files.push({ path, content: { how: 'replace', text: `${side('+')}\n` } })
    if (verb === 'Update')
      files.push({
        path: movedTo ?? path,
        content: { how: 'edit', old: side('-'), text: side('+'), everywhere: false },
      })
  }
  return files
}
