// The files of instructions that the harness reads by itself, such as `AGENTS.md`.
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { sumOf } from '../../base/totals.ts'
import { statOf } from '../../store/files.ts'
import { absolutePath } from '../../store/workspaces.ts'

interface RuleFile {
  path: string
  bytes: number
}

const NAMES = ['AGENTS.md', 'CLAUDE.md', 'AGENTS.local.md', 'CLAUDE.local.md']
/** It reads this much of them in all. */
export const MAX_BYTES = 64 * 1024

const present = (paths: string[]): RuleFile[] =>
  paths.map((path) => ({ path, bytes: statOf(path)?.size ?? 0 })).filter(({ bytes }) => bytes > 0)

/** From the nearest `.git` down to `path`. Undefined outside a checkout. */
function foldersDownTo(path: string): string[] | undefined {
  if (existsSync(join(path, '.git'))) return [path]
  return path === dirname(path) ? undefined : foldersDownTo(dirname(path))?.concat(path)
}

/** Those of a conversation at `cwd`. A worktree does not read its main checkout's files. */
export function at(cwd: string): RuleFile[] {
  const folders = foldersDownTo(absolutePath(cwd)) ?? [absolutePath(cwd)]
  return present(folders.flatMap((folder) => NAMES.map((name) => join(folder, name))))
}

/** Only newer releases read it. */
const agentsHomeFile = (): string =>
  join(absolutePath(process.env.DSH_AGENTS_HOME?.trim() || '~/.agents'), 'AGENTS.md')

const allFiles = (home: string, cwd: string): RuleFile[] => [
  ...present([join(home, 'AGENTS.md'), agentsHomeFile()]),
  ...(cwd ? at(cwd) : []),
]

/** Those that a conversation at `cwd` may get, in whole or in part, from any release. */
export const mayReadAt = (home: string, cwd: string): string[] => allFiles(home, cwd).map(({ path }) => path)

/**
 * Those that it is sure to get whole. Newer releases give the user's files and the project's 64 KiB each. Nothing shows that
 * before the system prompt is built, so this counts on what every release reads: a rule may arrive twice, but never not at all.
 */
export function readWholeAt(home: string, cwd: string): string[] {
  const files = allFiles(home, cwd)
  return sumOf(files, 'bytes') > MAX_BYTES
    ? []
    : files.flatMap(({ path }) => (path === agentsHomeFile() ? [] : [path]))
}
