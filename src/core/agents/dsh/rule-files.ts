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

/** The harness reads this much of them in all. */
export const MAX_RULE_BYTES = 64 * 1024

/** The rule files that a conversation at `cwd` is sure to get whole, the home's own included. */
export function filesReadAt(home: string, cwd: string): string[] {
  const own = join(home, 'AGENTS.md')
  const files = [{ path: own, bytes: statOf(own)?.size ?? 0 }, ...(cwd ? ruleFilesAt(cwd) : [])]
  const fit = files.reduce((sum, { bytes }) => sum + bytes, 0) <= MAX_RULE_BYTES
  return fit ? files.flatMap(({ path, bytes }) => (bytes > 0 ? [path] : [])) : []
}
