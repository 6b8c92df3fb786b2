import { homedir } from 'node:os'
import { join } from 'node:path'

/** Where Codex keeps its rollouts. */
export function codexPaths(): string[] {
  const folder = process.env['CODEX_HOME']?.trim() || join(homedir(), '.codex')
  return [join(folder, 'sessions'), join(folder, 'archived_sessions')]
}
