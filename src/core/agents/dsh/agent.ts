import { dirname, join } from 'node:path'
import { statOf } from '../../store/files.ts'
import { isInside, normalisePath, workspaceOf } from '../../store/workspaces.ts'
import type { Harness, RuleFile } from '../agent.ts'
import { readAction } from './actions.ts'
import { ENOUGH, SIGHTS, brokenFeatures } from './features.ts'
import type { Feature, Sight } from './features.ts'
import {
  harnessVersionAt,
  inspectInstall,
  installedAt,
  installsIn,
  profileChoices,
  profileKind,
} from './install.ts'
import { conversationsOnDisk, hasSessionDatabase } from './logs.ts'
import { harnessHome, profileFolder, profileNames, readRow } from './profiles.ts'

const RULE_FILE_NAMES = ['AGENTS.md', 'CLAUDE.md', 'AGENTS.local.md', 'CLAUDE.local.md']
const MAX_RULE_BYTES = 64 * 1024

function ruleFilesAt(cwd: string): RuleFile[] {
  const start = normalisePath(cwd)
  const root = workspaceOf(start)
  const folders = [start]
  for (let up = dirname(start); up !== folders[0] && isInside(up, root); up = dirname(up)) folders.unshift(up)
  return folders
    .flatMap((folder) => RULE_FILE_NAMES.map((name) => join(folder, name)))
    .map((path) => ({ path, bytes: statOf(path)?.size ?? 0 }))
    .filter(({ bytes }) => bytes > 0)
}

function filesReadAt(home: string, cwd: string): string[] {
  const own = join(home, 'AGENTS.md')
  const files = [{ path: own, bytes: statOf(own)?.size ?? 0 }, ...(cwd ? ruleFilesAt(cwd) : [])]
  const fit = files.reduce((sum, { bytes }) => sum + bytes, 0) <= MAX_RULE_BYTES
  return fit ? files.flatMap(({ path, bytes }) => (bytes > 0 ? [path] : [])) : []
}

export const dsh: Harness<Sight, Feature> = {
  logPaths: (home) => [join(home, 'sessions')],
  logFormat: async () => (await import('./messages.ts')).format,
  readAction,
  ruleFiles: { at: ruleFilesAt, maxBytes: MAX_RULE_BYTES, readWholeAt: filesReadAt },
  setup: {
    installs: installsIn,
    choices: profileChoices,
    kindOf: profileKind,
    inspect: inspectInstall,
    changedAt: installedAt,
    add: async (home, profile, source) => (await import('./add-plugin.ts')).addPlugin(home, profile, source),
    remove: async (home, profile) => (await import('./add-plugin.ts')).removePlugin(home, profile),
  },
  home: harnessHome,
  config: { profiles: profileNames, folderOf: profileFolder, read: readRow },
  conversations: conversationsOnDisk,
  hasSessionDatabase,
  command: async () => (await import('./command.ts')).commands,
  releases: {
    tested: '0.1.0-rc.8',
    isTooOld: (version) => /^0\.0\.|^0\.1\.0-(?:alpha|beta|rc\.[0-7]\b)/.test(version),
    at: harnessVersionAt,
  },
  features: { sights: SIGHTS, enough: ENOUGH, broken: brokenFeatures },
}
