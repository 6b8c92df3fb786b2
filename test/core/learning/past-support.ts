import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { claudeRow, jsonLines, writeLogFile } from '../../../scripts/lab/other-agents.ts'
import { teachingWorld } from '../../support/teaching.ts'

export const T0 = Date.parse('2026-03-01T10:00Z')
export const [PNPM, NPM] = ['Use pnpm.', 'Use npm.']
export const DEFAULT = ['deepseek-official']

export function pastWorld(settings = {}) {
  const world = teachingWorld(settings)
  const [claude, codex] = [join(world.folder, 'claude'), join(world.folder, 'codex')]
  vi.stubEnv('HOME', world.folder).stubEnv('CLAUDE_CONFIG_DIR', claude).stubEnv('CODEX_HOME', codex)
  onTestFinished(() => void vi.unstubAllEnvs())
  return Object.assign(world, {
    claude: (name, rows) => writeLogFile(join(claude, 'projects', 'p', name), jsonLines(rows)),
    codex: (name, content) => writeLogFile(join(codex, 'sessions', '2026', '03', '01', name), content),
    /** One conversation with Claude Code, a message a minute. */
    said: (id, from, texts, cwd = world.workspace()) =>
      world.claude(
        `${id}.jsonl`,
        texts.map((text, n) => claudeRow(id, cwd, from + n * 60_000, text)),
      ),
    listen: (from, rest = {}) => world.try('past-files-listen', { from, providers: DEFAULT, ...rest }),
    sent: () => world.callsOf('teachings').flatMap(({ input }) => input.messages.map(({ text }) => text)),
  })
}
