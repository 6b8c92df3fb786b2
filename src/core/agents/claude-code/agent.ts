import { homedir } from 'node:os'
import { join } from 'node:path'
import type { Agent } from '../agent.ts'
import { usualEvents } from '../hooked.ts'
import type { Hooked } from '../hooked.ts'
import { TOOLS } from './live.ts'

const folder = (): string => process.env['CLAUDE_CONFIG_DIR']?.trim() || join(homedir(), '.claude')

export const claudeCode: Agent = {
  logPaths: () => ['projects', 'history.jsonl'].map((name) => join(folder(), name)),
  logFormat: async () => (await import('./messages.ts')).format,
}

const settingsFile = (): string => join(folder(), 'settings.json')

export const claudeCodeHooks: Hooked = {
  title: 'Claude Code',
  program: 'claude',
  settingsFile,
  events: { ...usualEvents(TOOLS), PostToolUseFailure: TOOLS },
  needsTrust: false,
  // Of more than 10,000 characters, it keeps the first 2,000.
  context: { max: 9400, sizeOf: (text) => text.length },
  model: async () => (await import('./model.ts')).commandModel(settingsFile()),
}
