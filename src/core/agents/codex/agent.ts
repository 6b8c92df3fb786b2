import { homedir } from 'node:os'
import { join } from 'node:path'
import type { Agent } from '../agent.ts'

const folder = (): string => process.env['CODEX_HOME']?.trim() || join(homedir(), '.codex')

export const codex: Agent = {
  logPaths: () => ['sessions', 'archived_sessions'].map((name) => join(folder(), name)),
  logFormat: async () => (await import('./messages.ts')).format,
}
