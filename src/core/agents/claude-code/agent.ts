import { homedir } from 'node:os'
import { join } from 'node:path'
import type { Agent } from '../agent.ts'

const folder = (): string => process.env['CLAUDE_CONFIG_DIR']?.trim() || join(homedir(), '.claude')

export const claudeCode: Agent = {
  logPaths: () => ['projects', 'history.jsonl'].map((name) => join(folder(), name)),
  logFormat: async () => (await import('./messages.ts')).format,
}
