import { homedir } from 'node:os'
import { join } from 'node:path'
import { usualEvents } from '../agent.ts'
import type { Hooked } from '../agent.ts'
import { TOOLS } from './live.ts'

const folder = (): string => process.env['CODEX_HOME']?.trim() || join(homedir(), '.codex')

export const codex: Hooked = {
  logPaths: () => ['sessions', 'archived_sessions'].map((name) => join(folder(), name)),
  logFormat: async () => (await import('./messages.ts')).format,
  title: 'Codex',
  program: 'codex',
  settingsFile: () => join(folder(), 'hooks.json'),
  events: usualEvents(TOOLS),
  needsTrust: true,
  // Of more than 10,000 bytes, it drops the middle.
  context: { max: 9400, sizeOf: (text) => Buffer.byteLength(text) },
  model: async () => (await import('./model.ts')).commandModel(join(folder(), 'config.toml')),
}
