// Which agents have Tacit's hooks, as their settings say. It only reads.
import { dirname, join } from 'node:path'
import { Failure } from '../base/failure.ts'
import { statOf } from '../store/files.ts'
import { badFile, readUserFile, readWorkFile } from '../store/user-files.ts'
import { fields, list, parseRow, string } from './fields.ts'
import { HOOK_AGENTS } from './names.ts'
import type { HookAgent } from './names.ts'
import { AGENTS } from './registry.ts'

/** In the package, and in its copy. A hook whose command names it is Tacit's. */
export const HOOK_PROGRAM = 'bin/tacit-hook.cjs'

export const copyFolder = (home: string): string => join(home, 'tacit-hooks')

function quoted(path: string): string {
  return process.platform === 'win32'
    ? `"${path.replaceAll('\\', '/')}"`
    : `'${path.replaceAll("'", "'\\''")}'`
}

/** It names this Node, since a project may put an older one on PATH. If that is gone, the agent still sees no error. */
export function commandFor(home: string, agent: HookAgent): string {
  return `${quoted(process.execPath)} ${quoted(join(copyFolder(home), HOOK_PROGRAM))} ${agent} ${quoted(home)} || exit 0`
}

/** The keys that lead to a value in a JSON file. */
export type Place = (string | number)[]

export function ownHooks(settings: unknown): { place: Place; group: unknown; command: string }[] {
  return Object.entries(fields(fields(settings)['hooks'])).flatMap(([event, groups]) =>
    list(groups).flatMap((group, index) =>
      list(group['hooks'])
        .map(({ command }, at) => ({
          place: ['hooks', event, index, 'hooks', at],
          group,
          command: string(command),
        }))
        .filter(({ command }) => command.includes(HOOK_PROGRAM)),
    ),
  )
}

export const badSettings = (file: string): Failure =>
  new Failure('bad-file', file, { reason: 'agent-settings' })

/** `mark` is a byte order mark, or ''. There is no text for a missing or blank file. Throws unless it holds a JSON object. */
export function readSettings(file: string): { mark: string; text?: string } {
  const bytes = readUserFile(file) ?? Buffer.alloc(0)
  const [, mark = '', text = ''] = /^(\uFEFF?)([^]*)$/.exec(bytes.toString()) ?? []
  if (!Buffer.from(mark + text).equals(bytes)) throw badFile('not-utf8', file)
  if (text.trim() === '') return { mark }
  if (!text.trim().startsWith('{') || !parseRow(text)) throw badSettings(file)
  return { mark, text }
}

export interface HookInstall {
  agent: HookAgent
  title: string
  file: string
  /** Its folder of settings is there. */
  found: boolean
  /** Its settings have Tacit's hooks for this home. */
  installed: boolean
  /** Of the copy that the hooks run. Null if that, or the Node that they name, is gone. */
  version: string | null
}

export function hookInstalls(home: string): HookInstall[] {
  const program = join(copyFolder(home), HOOK_PROGRAM)
  const read = (path: string): ReturnType<typeof parseRow> => parseRow(readWorkFile(path) ?? '')
  return HOOK_AGENTS.map((agent) => {
    const { title, settingsFile } = AGENTS[agent]
    const file = settingsFile()
    const command = ownHooks(read(file)).find((hook) => hook.command.includes(quoted(program)))?.command
    const node = command?.slice(1, command.indexOf(quoted(program)) - 2).replaceAll("'\\''", "'")
    const version =
      node && statOf(node) && statOf(program) && read(join(copyFolder(home), 'package.json'))?.['version']
    const found = statOf(dirname(file)) !== undefined
    return { agent, title, file, found, installed: command !== undefined, version: string(version) || null }
  })
}
