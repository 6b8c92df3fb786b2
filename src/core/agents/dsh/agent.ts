import { join } from 'node:path'
import type { Harness } from '../agent.ts'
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
import { harnessHome, hasUsualRoute, profileFolder, profileNames, readRow } from './profiles.ts'
import { ruleFiles } from './rule-files.ts'

export const dsh: Harness<Sight, Feature> = {
  logPaths: (home) => [join(home, 'sessions')],
  logFormat: async () => (await import('./messages.ts')).format,
  readAction,
  ruleFiles,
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
  config: { profiles: profileNames, folderOf: profileFolder, read: readRow, hasUsualRoute },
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
