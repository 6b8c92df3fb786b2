import { homedir } from 'node:os'
import { join } from 'node:path'
import { usualEvents } from '../agent.ts'
import type { Hooked } from '../agent.ts'
import { TOOLS } from './live.ts'

const folder = (): string => process.env['CLAUDE_CONFIG_DIR']?.trim() || join(homedir(), '.claude')
const settingsFile = (): string => join(folder(), 'settings.json')

export const claudeCode: Hooked = {
  logPaths: () => ['projects', 'history.jsonl'].map((name) => join(folder(), name)),
  logFormat: async () => (await import('./messages.ts')).format,
  title: 'Claude Code',
  program: 'claude',
  settingsFile,
  events: { ...usualEvents(TOOLS), PostToolUseFailure: TOOLS },
  needsTrust: false,
  // Of more than 10,000 characters, it keeps the first 2,000.
  context: { max: 9400, sizeOf: (text) => text.length },
  model: async () => (await import('./model.ts')).commandModel(settingsFile()),
}
