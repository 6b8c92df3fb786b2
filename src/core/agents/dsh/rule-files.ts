import { dirname, join } from 'node:path'
import { statOf } from '../../store/files.ts'
import { isInside, normalisePath, workspaceOf } from '../../store/workspaces.ts'

const NAMES = ['AGENTS.md', 'CLAUDE.md', 'AGENTS.local.md', 'CLAUDE.local.md']

/** The rule files that the harness reads for a conversation at `cwd`, from its checkout's root down. */
export function ruleFilesAt(cwd: string): { path: string; bytes: number }[] {
  const start = normalisePath(cwd)
  const root = workspaceOf(start)
  const folders = [start]
  for (let up = dirname(start); up !== folders[0] && isInside(up, root); up = dirname(up)) folders.unshift(up)
  return folders
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .map((path) => ({ path, bytes: statOf(path)?.size ?? 0 }))
    .filter(({ bytes }) => bytes > 0)
}
