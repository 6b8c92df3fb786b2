import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { statOf } from '../../store/files.ts'
import { absolutePath } from '../../store/workspaces.ts'
import type { RuleFile, RuleFiles } from '../agent.ts'

const NAMES = ['AGENTS.md', 'CLAUDE.md', 'AGENTS.local.md', 'CLAUDE.local.md']
const MAX_BYTES = 64 * 1024

const present = (paths: string[]): RuleFile[] =>
  paths.map((path) => ({ path, bytes: statOf(path)?.size ?? 0 })).filter(({ bytes }) => bytes > 0)

/** From the nearest `.git` down, so a worktree does not read its main checkout's files. */
function projectFiles(cwd: string): RuleFile[] {
  const start = absolutePath(cwd)
  let folders = [start]
  for (let top = start; !existsSync(join(top, '.git')); top = dirname(top)) {
    if (top === dirname(top)) {
      folders = [start]
      break
    }
    folders.unshift(dirname(top))
  }
  return present(folders.flatMap((folder) => NAMES.map((name) => join(folder, name))))
}

/** Only newer releases read it. */
const agentsHomeFile = (): string =>
  join(absolutePath(process.env.DSH_AGENTS_HOME?.trim() || '~/.agents'), 'AGENTS.md')

const allFiles = (home: string, cwd: string): RuleFile[] => [
  ...present([join(home, 'AGENTS.md'), agentsHomeFile()]),
  ...(cwd ? projectFiles(cwd) : []),
]

export const ruleFiles: RuleFiles = {
  at: projectFiles,
  maxBytes: MAX_BYTES,
  mayReadAt: (home, cwd) => allFiles(home, cwd).map(({ path }) => path),
  // Newer releases give the user's files and the project's 64 KiB each. Nothing shows that before the system prompt
  // is built, so this counts on what every release reads: a rule may arrive twice, but never not at all.
  readWholeAt(home, cwd) {
    const files = allFiles(home, cwd)
    const fit = files.reduce((sum, { bytes }) => sum + bytes, 0) <= MAX_BYTES
    return fit ? files.flatMap(({ path }) => (path === agentsHomeFile() ? [] : [path])) : []
  },
}
